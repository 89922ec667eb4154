package dev.nixie.audit;

/// The end of the chain at some moment.
///
/// @param hash in hex
public record Head(long seq, String hash) {
  public static final Head START = new Head(0, "");
}
