package dev.nixie.letter;

import static java.nio.charset.StandardCharsets.UTF_8;

/// Decodes the short texts that come again and again, such as class and topic names. Handing out
/// the same string each time spares the index from hashing and comparing it.
public final class RecentTexts {
  private static final int MAX_BYTES = 160;

  private static final Recent<Bytes, String> TEXTS = new Recent<>(10, Bytes::text);

  private RecentTexts() {}

  /// The caller must not write to the bytes afterwards.
  public static String of(byte[] utf8) {
    return utf8.length > MAX_BYTES ? new String(utf8, UTF_8) : TEXTS.get(Bytes.own(utf8));
  }
}
