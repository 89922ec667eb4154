package dev.nixie.ui.triage;

import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.triage.State;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// What the operator has asked to see.
///
/// @param source empty for all
/// @param scope the entry chosen in the list of groups; null until the first groups are known
record Query(
    String source,
    @Nullable Selection scope,
    String search,
    @Nullable Instant since,
    @Nullable Instant until,
    Sort sort) {
  static final Query START = new Query("", null, "", null, null, Sort.OLDEST_FIRST);

  Query inSource(String name) {
    return new Query(name, everything(search), search, null, null, sort);
  }

  Query inScope(Selection chosen) {
    return new Query(source, chosen, search, null, null, sort);
  }

  /// A new search looks everywhere, so that a letter is never missed for lying in another group.
  Query searching(String text) {
    boolean same = text.isEmpty() == search.isEmpty();
    return new Query(source, same ? scope : everything(text), text, null, null, sort);
  }

  Query between(@Nullable Instant from, @Nullable Instant to) {
    return new Query(source, scope, search, from, to, sort);
  }

  Query sorted(Sort order) {
    return new Query(source, scope, search, since, until, order);
  }

  /// All that the list of groups counts.
  Selection universe() {
    return Selection.UNHANDLED.inStates(State.ALL).inSource(source).searching(search);
  }

  /// A scope, narrowed to this source and search.
  Selection within(Selection wanted) {
    return (wanted.source().isEmpty() ? wanted.inSource(source) : wanted).searching(search);
  }

  static Selection everything(String search) {
    return search.isEmpty() ? Selection.UNHANDLED : Selection.UNHANDLED.inStates(State.ALL);
  }
}
