package dev.nixie.letter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Bytes that compare by value and cannot be changed.
public final class Bytes {

  private final byte[] array;

  private Bytes(byte[] array) {
    this.array = array;
  }

  /// Takes the array over: the caller must not write to it afterwards.
  public static Bytes own(byte[] array) {
    return new Bytes(array);
  }

  public static @Nullable Bytes orNull(byte @Nullable [] array) {
    return array == null ? null : new Bytes(array);
  }

  public static Bytes of(String text) {
    return new Bytes(text.getBytes(UTF_8));
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  public int size() {
    return array.length;
  }

  public byte[] toArray() {
    return array.clone();
  }

  /// For reading only: bytes that are not UTF-8 become replacement characters.
  public String text() {
    return new String(array, UTF_8);
  }

  /// Empty unless the bytes are exactly UTF-8.
  public Optional<String> exactText() {
    String text = text();
    return text.indexOf(0xfffd) < 0 || Arrays.equals(text.getBytes(UTF_8), array)
        ? Optional.of(text)
        : Optional.empty();
  }

  /// As text where it is text that a person could have typed, and otherwise as `0x` and hex.
  public String textOrHex() {
    return plainText().orElseGet(() -> "0x" + hex());
  }

  /// Empty unless the bytes are UTF-8 with no control characters but tabs and line ends.
  public Optional<String> plainText() {

    for (byte b : array) {
      if (b >= 0 && b < ' ' && b != '\t' && b != '\n' && b != '\r') {
        return Optional.empty();
      }
    }
    return exactText();
  }

  public Bytes digest() {
    return new Bytes(sha256().digest(array));
  }

  public String hex() {
    return HexFormat.of().formatHex(array);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that && Arrays.equals(array, that.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }

  /// Never the content, which may be a customer's.
  @Override
  public String toString() {
    return array.length + " bytes";
  }
}
