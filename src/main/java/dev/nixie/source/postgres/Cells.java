package dev.nixie.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Bytes;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/// One row as the server spelled it. Taking it costs next to nothing, so the thread that reads a
/// scan can leave the decoding to the one that indexes it. Columns count from 0.
final class Cells {
  private final byte[] @Nullable [] cells;

  Cells(ResultSet row) throws SQLException {
    cells = new byte[row.getMetaData().getColumnCount()][];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = row.getBytes(i + 1);
    }
  }

  /// Empty for null.
  String text(int column) {
    byte[] cell = cells[column];
    return cell == null ? "" : new String(cell, UTF_8);
  }

  long number(int column, long ifNull) {
    return cells[column] == null ? ifNull : Long.parseLong(text(column));
  }

  boolean isTrue(int column) {
    return text(column).equals("t");
  }

  @Nullable Bytes bytes(int column) {
    return Bytes.orNull(cells[column]);
  }
}
