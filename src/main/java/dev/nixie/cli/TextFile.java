package dev.nixie.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;

/// A file that the operator names on the command line.
final class TextFile {
  private static final int MAX_BYTES = 64 << 20;

  private TextFile() {}

  /// Strictly UTF-8: a guess at another encoding could change an id or an amount unseen.
  static String read(Path file) {
    try (InputStream in = BOMInputStream.builder().setPath(file).get()) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new Problem(file + " is larger than the limit of 64 MB.");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }
}
