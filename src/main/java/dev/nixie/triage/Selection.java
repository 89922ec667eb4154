package dev.nixie.triage;

import static java.util.stream.Collectors.toSet;

import dev.nixie.letter.LetterRef;
import dev.nixie.letter.ReasonClass;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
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
    @Nullable Instant until,
    Field.@Nullable Is where) {

  /// Every letter that needs a person.
  public static final Selection UNHANDLED =
      new Selection("", Set.of(), Set.of(), Set.of(), State.UNHANDLED, "", null, null, null);

  /// These letters, in any state. Where they are of several sources, others with the same ids match
  /// too.
  public static Selection of(Collection<LetterRef> letters) {
    List<String> sources = letters.stream().map(LetterRef::source).distinct().toList();
    return UNHANDLED
        .inStates(State.ALL)
        .inSource(sources.size() == 1 ? sources.getFirst() : "")
        .withIds(letters.stream().map(LetterRef::id).collect(toSet()));
  }

  public Selection inSource(String name) {
    return new Selection(name, ids, reasons, classes, states, search, since, until, where);
  }

  public Selection withIds(Set<String> wanted) {
    return new Selection(source, wanted, reasons, classes, states, search, since, until, where);
  }

  public Selection withReason(String reason) {
    return new Selection(source, ids, Set.of(reason), classes, states, search, since, until, where);
  }

  public Selection inClass(ReasonClass type) {
    return new Selection(source, ids, reasons, Set.of(type), states, search, since, until, where);
  }

  public Selection inStates(Set<State> wanted) {
    return new Selection(source, ids, reasons, classes, wanted, search, since, until, where);
  }

  public Selection searching(String text) {
    return new Selection(source, ids, reasons, classes, states, text, since, until, where);
  }

  public Selection between(@Nullable Instant from, @Nullable Instant to) {
    return new Selection(source, ids, reasons, classes, states, search, from, to, where);
  }

  public Selection having(Field.@Nullable Is value) {
    return new Selection(source, ids, reasons, classes, states, search, since, until, value);
  }

  public boolean covers(Origin origin) {
    return source.isEmpty() || Family.covers(source, origin.name());
  }
}
