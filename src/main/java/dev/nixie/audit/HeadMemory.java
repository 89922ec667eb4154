package dev.nixie.audit;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The last head that this workstation saw. It is the only witness to a log that its owner has cut
/// short or rebuilt with valid hashes.
final class HeadMemory {
  private static final Pattern FORMAT = Pattern.compile("(\\d{1,18}) (\\p{XDigit}*)\\s*");

  private final Path file;

  HeadMemory(Path folder, String logKey) {
    this.file = folder.resolve(Bytes.of(logKey).digest().hex().substring(0, 24) + ".head");
  }

  synchronized Head recall() {
    try {
      Matcher stored = FORMAT.matcher(Files.readString(file));
      return stored.matches()
          ? new Head(Long.parseLong(stored.group(1)), stored.group(2))
          : Head.START;
    } catch (IOException neverSeen) {
      return Head.START;
    }
  }

  synchronized void advance(Head head) {
    if (head.seq() > recall().seq()) {
      replace(head);
    }
  }

  /// False where the folder cannot be written. That must not fail an action that has committed.
  synchronized boolean replace(Head head) {
    try {
      Path folder = Files.createDirectories(requireNonNull(file.getParent()));
      Path draft = Files.createTempFile(folder, "head", ".tmp");
      Files.writeString(draft, head.seq() + " " + head.hash() + "\n");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
