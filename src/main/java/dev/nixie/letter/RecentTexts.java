package dev.nixie.letter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Decodes the short texts that come again and again, such as class and topic names. Handing out
/// the same string each time spares the index from hashing and comparing it.
public final class RecentTexts {
  private static final int MAX_BYTES = 160;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared or handed out.
  private record Known(byte[] bytes, String text) {}

  /// Threads may overwrite each other, which costs only a miss.
  private static final @Nullable Known[] RECENT = new Known[1 << 10];

  private RecentTexts() {}

  /// The caller must not write to the bytes afterwards.
  public static String of(byte[] utf8) {
    if (utf8.length > MAX_BYTES) {
      return new String(utf8, UTF_8);
    }
    int slot = Arrays.hashCode(utf8) & (RECENT.length - 1);
    Known known = RECENT[slot];
    if (known == null || !Arrays.equals(known.bytes(), utf8)) {
      known = new Known(utf8, new String(utf8, UTF_8));
      RECENT[slot] = known;
    }
    return known.text();
  }
}
