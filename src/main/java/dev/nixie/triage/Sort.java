package dev.nixie.triage;

/// The order of a listing.
public record Sort(Column column, boolean descending) {
  public static final Sort OLDEST_FIRST = new Sort(Column.TIME, false);

  /// What letters can be sorted by. Text sorts by its bytes, and amounts within their unit.
  public enum Column {
    TIME,
    KEY,
    KIND,
    RECIPIENT,
    AMOUNT,
    REASON,
    STATE
  }
}
