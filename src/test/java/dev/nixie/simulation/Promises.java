package dev.nixie.simulation;

import dev.nixie.fixture.Ran;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Checks the promises after a [Night], against the sources themselves and not Nixie's view of
/// them.
final class Promises {
  /// The table's own record of who changed what.
  static final String JOURNAL =
      """
      create table journal (id text, who text, version text, was text, payload_kept boolean);
      create function journal() returns trigger language plpgsql security definer as $$
      begin
        insert into public.journal values (old.id, session_user, old.xmin, old.status, new.operation = old.operation);
        return new;
      end $$;
      create trigger journal before update on inbox for each row execute function journal()
      """;

  private static final String CHANGES =
      "select id, who, version from journal where who <> 'postgres'";
  private static final String ENTRIES =
      """
      select i.letter, e.db_user, i.detail::json ->> 'version' from nixie.item i join nixie.entry e using (seq)
      where i.letter like 'ibx%' and e.action in ('revive', 'skip', 'settle', 'reopen')
      """;
  private static final String LATEST =
      "(select distinct on (letter) letter, state from nixie.item order by letter, turn desc) latest";
  private static final String POSTED =
      "exists (select from idempotency d join postings p on p.id = d.transaction ->> 'id' where d.key = 'whk:' || t.key)";

  private final Night night;
  private final List<String> broken = new ArrayList<>();

  private Promises(Night night) {
    this.night = night;
  }

  /// Each with a letter that it fails for.
  static List<String> broken(Night night) {
    var promises = new Promises(night);
    promises.ofTheTable();
    promises.ofTheTopic();
    Ran verified = night.store.cli("vic", "audit", "verify");
    if (verified.code() != 0) {
      promises.broken.add("the chain verifies: " + verified.out() + verified.err());
    }
    return promises.broken;
  }

  private void ofTheTable() {
    none(
        "every change has an entry",
        "select id from (select id, who from ("
            + CHANGES
            + ") c except all select letter, db_user from ("
            + ENTRIES
            + ") e) lost");
    none(
        "every entry has a change",
        "select letter from (select letter, db_user from ("
            + ENTRIES
            + ") e except all select id, who from ("
            + CHANGES
            + ") c) idle");
    none(
        "every write is guarded on what was seen",
        "select id from (" + CHANGES + " except all " + ENTRIES + ") stale");
    none("what was not edited is not changed", "select id from journal where not payload_kept");
    none(
        "nothing is lost",
        "select 'ibx_' || n from generate_series(1, "
            + Night.LETTERS
            + ") n left join inbox t on t.id = 'ibx_' || n left join "
            + LATEST
            + " on letter = t.id"
            + " where (t.status = 'dead' or state in ('skipped', 'settled') or "
            + POSTED
            + ") is not true");
    none(
        "closed stays closed",
        "select id from inbox t join "
            + LATEST
            + " on letter = t.id where state in ('skipped', 'settled') and (t.status <> 'applied' or "
            + POSTED
            + ")");
    none(
        "nothing is paid twice",
        "select id from inbox t where id = any(?) and " + POSTED,
        (Object) night.paidByHand.toArray(String[]::new));
    none(
        "sent is not shown as recovered",
        "select id from inbox t join nixie.item on letter = t.id where state = 'confirmed' and not "
            + POSTED);
  }

  private void ofTheTopic() {
    List<String> delivered = night.delivered();
    for (int n = 0; n < Night.LETTERS; n++) {
      String id = "0:" + n;
      int copies = Collections.frequency(delivered, id);
      List<String> actions =
          night.store.admin.query(
              "select action from nixie.item join nixie.entry using (seq) where letter = ?",
              row -> row.getString(1),
              id);
      if (copies > Collections.frequency(actions, "revive")) {
        broken.add("every change has an entry: " + id);
      }
      if (copies > 1 + Collections.frequency(actions, "resolve-not-sent")) {
        broken.add("nothing is sent twice without a person's decision: " + id);
      }
      if (copies == 0 && (actions.contains("sent") || actions.contains("found"))) {
        broken.add("nothing is lost: " + id);
      }
    }
  }

  private void none(String promise, String sql, Object... parameters) {
    night.store.admin.query(
        sql + " limit 1", row -> broken.add(promise + ": " + row.getString(1)), parameters);
  }
}
