package dev.nixie.triage;

import dev.nixie.letter.ReasonClass;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Which letters a view or an action is about. An empty field matches everything.
///
/// @param since inclusive
/// @param until exclusive
public record Selection(
    String source,
    Set<String> ids,
    Set<String> reasons,
    Set<ReasonClass> classes,
    Set<State> states,
    String search,
    @Nullable Instant since,
    @Nullable Instant until) {

  /// Every letter that needs a person.
  public static final Selection UNHANDLED =
      new Selection("", Set.of(), Set.of(), Set.of(), State.UNHANDLED, "", null, null);

  public Selection inSource(String name) {
    return new Selection(name, ids, reasons, classes, states, search, since, until);
  }

  public Selection withIds(Set<String> wanted) {
    return new Selection(source, wanted, reasons, classes, states, search, since, until);
  }

  public Selection withReason(String reason) {
    return new Selection(source, ids, Set.of(reason), classes, states, search, since, until);
  }

  public Selection inClass(ReasonClass type) {
    return new Selection(source, ids, reasons, Set.of(type), states, search, since, until);
  }

  public Selection inStates(Set<State> wanted) {
    return new Selection(source, ids, reasons, classes, wanted, search, since, until);
  }

  public Selection searching(String text) {
    return new Selection(source, ids, reasons, classes, states, text, since, until);
  }

  public Selection between(@Nullable Instant from, @Nullable Instant to) {
    return new Selection(source, ids, reasons, classes, states, search, from, to);
  }

  public boolean covers(Origin origin) {
    return source.isEmpty() || Family.covers(source, origin.name());
  }
}
