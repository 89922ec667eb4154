package dev.nixie.source;

import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One place where dead letters lie. Only `recovery` may call [Hold#apply].
public interface Source {
  /// What it is, such as database and table. Never the profile's name for it, or a host name.
  String identity();

  Set<Trait> traits();

  /// Whether this source can carry the action out at all.
  boolean offers(Action action);

  /// Streams dead letters until the sink returns false. A letter may come twice.
  ///
  /// @param cursor from an earlier scan, to get only what is new; empty for everything
  Scan scan(String cursor, boolean withContents, Predicate<Letter> sink);

  /// Finds these letters again, dead or closed, as they are now. Changes none of them by itself.
  Hold hold(Collection<String> ids);

  /// Like [#hold], for a run that is about to write. It may keep the letters from other readers.
  default Hold take(Collection<String> ids) {
    return hold(ids);
  }

  /// The closed letter that the log has kept, for a source that `REMOVES`.
  default Letter restore(String id, Bytes kept) {
    throw new UnsupportedOperationException("This source keeps its closed letters");
  }

  /// Present where reading disturbs the source.
  default Optional<Browser> browser() {
    return Optional.empty();
  }

  /// Where these letters are now, by id. Absent from the map: cannot tell.
  ///
  /// @param tickets by id, what the source gave for those that it sent or was about to
  Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets);

  /// What is happening to its letters apart from Nixie.
  default Outlook outlook() {
    return Outlook.CALM;
  }

  /// How many other letters wait where these were sent. Empty where the source cannot tell.
  ///
  /// @param tickets by id, of letters that were sent
  OptionalLong backlog(Map<String, String> tickets);

  /// Another tool that resends these letters, if there is one.
  default Optional<Replayer> replayer() {
    return Optional.empty();
  }

  /// Runs [Hold#apply] and the log's append, and keeps the changes only if the append returns.
  default <T> T transaction(Supplier<T> work) {
    return work.get();
  }

  /// By each of these that is a letter's id or key, the ids of such letters, dead or not. Empty
  /// where only a scan can tell.
  default Optional<Map<String, Set<String>>> find(Collection<String> names) {
    return Optional.empty();
  }

  /// What the doctor finds.
  List<Finding> examine();

  /// SQL for a DBA that lets the two roles use this source, where that applies.
  default String grants(String viewer, String operator) {
    return "";
  }

  /// By id, the tickets that can be read. Any operator can append to the log, so not all need be.
  static <T> Map<String, T> parsed(
      Map<String, String> tickets, Function<String, @Nullable T> parse) {
    Map<String, T> parsed = HashMap.newHashMap(tickets.size());
    tickets.forEach((id, text) -> {
      T ticket = parse.apply(text);
      if (ticket != null) {
        parsed.put(id, ticket);
      }
    });
    return parsed;
  }

  /// What a source can guarantee.
  enum Trait {
    /// Its writes join the audit log's transaction.
    ATOMIC,
    /// It can prove that a revived letter was applied.
    CONFIRMS,
    /// A close takes the letter out of reach of the service's own reviver.
    ENFORCES,
    /// Its receipts show whether a letter has already taken effect.
    RECEIPTS,
    /// The service revives dead letters by itself too.
    REVIVES_ITSELF,
    /// A revived letter keeps its age, so a worker that takes the oldest serves it before live
    /// ones.
    OVERTAKES,
    /// A revive sends a copy, and a second death has a new id.
    COPIES,
    /// The original is deleted once the log has it whole, as sent or closed. A reopen puts it back
    /// under a new id, which is its result's ticket.
    REMOVES
  }

  /// How a scan ended.
  ///
  /// @param complete whether every letter came
  /// @param busy how long the next scan can be expected to keep the server busy
  /// @param cursor where the next can begin; empty if it must read everything again
  record Scan(boolean complete, Duration busy, String cursor) {}
}
