package dev.nixie.audit;

/// What it takes to follow a letter after it has been sent. What does not apply is empty.
///
/// @param ticket the source's own note of where the copy went
/// @param witnessed the payload value that the source's `confirm` check goes by
/// @param earlier the id under which this letter died before
/// @param run the one that sent it, to which its outcome belongs
/// @param twin what it shares with other letters of the same delivery
public record Trail(String ticket, String witnessed, String earlier, long run, String twin) {
  public static final Trail NONE = new Trail("", "", "", 0, "");

  public static Trail after(String earlier) {
    return new Trail("", "", earlier, 0, "");
  }

  public Trail withTicket(String newer) {
    return new Trail(newer, witnessed, earlier, run, twin);
  }
}
