package dev.nixie.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One row of text values, each behind its length as `COPY` sends them, to be read from left to
/// right. A scan's thread can so leave all decoding to the one that indexes.
final class Cells {
  private static final int NULL = -1;

  private final ByteBuffer row;

  /// A tuple of binary `COPY`, which begins with its number of columns.
  Cells(ByteBuffer tuple) {
    row = tuple.position(tuple.position() + Short.BYTES);
  }

  Cells(ResultSet result) throws SQLException {
    var packed = new ByteArrayOutputStream();
    int columns = result.getMetaData().getColumnCount();
    for (int i = 1; i <= columns; i++) {
      byte[] cell = result.getBytes(i);
      packed.writeBytes(
          ByteBuffer.allocate(Integer.BYTES).putInt(cell == null ? NULL : cell.length).array());
      if (cell != null) {
        packed.writeBytes(cell);
      }
    }
    row = ByteBuffer.wrap(packed.toByteArray());
  }

  /// Empty for null.
  String text() {
    int length = row.getInt();
    return length <= 0 ? "" : new String(row.array(), skip(length), length, UTF_8);
  }

  long number(long ifNull) {
    String text = text();
    return text.isEmpty() ? ifNull : Long.parseLong(text);
  }

  boolean isTrue() {
    return text().startsWith("t");
  }

  @Nullable Bytes bytes() {
    int length = row.getInt();
    return length == NULL
        ? null
        : Bytes.own(Arrays.copyOfRange(row.array(), skip(length), row.position()));
  }

  private int skip(int length) {
    int from = row.position();
    row.position(from + length);
    return from;
  }
}
