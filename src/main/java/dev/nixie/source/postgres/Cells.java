package dev.nixie.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Bytes;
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
    byte[][] cells = new byte[result.getMetaData().getColumnCount()][];
    int size = cells.length * Integer.BYTES;
    for (int i = 0; i < cells.length; i++) {
      cells[i] = result.getBytes(i + 1);
      size += cells[i] == null ? 0 : cells[i].length;
    }
    row = ByteBuffer.allocate(size);
    for (byte[] cell : cells) {
      if (cell == null) {
        row.putInt(NULL);
      } else {
        row.putInt(cell.length).put(cell);
      }
    }
    row.flip();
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
