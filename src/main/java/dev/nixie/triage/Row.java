package dev.nixie.triage;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Money;
import dev.nixie.letter.ReasonClass;
import org.jspecify.annotations.Nullable;

/// A letter as a view shows it.
public record Row(
    Origin origin,
    Letter letter,
    ReasonClass reasonClass,
    @Nullable Money amount,
    Standing standing) {

  public static Row of(Origin origin, Letter letter, Standing standing) {
    Facts facts = letter.facts();
    return new Row(
        origin,
        letter,
        origin.reasons().classOf(facts.reasonOrNone()),
        origin.rules().money(facts.amount()),
        standing);
  }

  public LetterRef ref() {
    return new LetterRef(origin.name(), letter.id());
  }

  public Facts facts() {
    return letter.facts();
  }

  /// Its facts, as they may be shown.
  public Facts shown() {
    return origin.rules().mask().facts(letter.facts());
  }

  /// What people call it, as that may be shown.
  public String title() {
    return facts().key().isEmpty()
        ? letter.id()
        : origin.rules().mask().value("key", facts().key());
  }

  public State state() {
    return standing.state();
  }

  /// Formatted where it is an amount, and otherwise as the payload spells it.
  public String amountText() {
    return amount == null ? facts().amount() : amount.toString();
  }
}
