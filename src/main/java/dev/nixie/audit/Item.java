package dev.nixie.audit;

import dev.nixie.letter.Mask;
import java.sql.ResultSet;
import java.sql.SQLException;

/// One turn in a letter's history.
///
/// @param turn one more than the letter's last; only one writer can take it
/// @param mark what the letter will bear if it dies again
/// @param before the digest of a payload copy, or empty; likewise `after`
public record Item(
    String letter,
    int turn,
    Stored state,
    String mark,
    Detail detail,
    String before,
    String after) {

  /// The columns that [#read] takes, of `nixie.item i`.
  static final String COLUMNS = "i.letter, i.turn, i.state, i.mark, i.detail, i.before, i.after";

  /// What people call the letter.
  public String title() {
    return detail.facts().key().isEmpty() ? letter : Mask.USUAL.text(detail.facts().key());
  }

  /// The item that records how this intent ended.
  public Item then(Stored outcome, String receipt, Trail trail) {
    var next = new Detail(detail.facts(), detail.version(), detail.deaths(), receipt, trail);
    return new Item(letter, turn + 1, outcome, "", next, "", "");
  }

  public Item atTurn(int other) {
    return new Item(letter, other, state, mark, detail, before, after);
  }

  static Item read(ResultSet row) throws SQLException {
    return new Item(
        row.getString("letter"),
        row.getInt("turn"),
        Stored.named(row.getString("state")),
        row.getString("mark"),
        Detail.parse(row.getBytes("detail")),
        row.getString("before"),
        row.getString("after"));
  }
}
