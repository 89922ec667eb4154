package dev.nixie.console;

import dev.nixie.problem.Problem;
import dev.nixie.recovery.Advance;
import dev.nixie.source.Browser;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Something that an operator should know about a source as a whole.
///
/// @param advance what can be done about it, if anything
/// @param queue where it tells how much of a queue has been read
public record Notice(String text, @Nullable Advance advance, @Nullable Queue queue) {
  /// A source that is read only when asked, by its name.
  public record Queue(String source, Browser.Sight sight) {}

  Notice(String text, @Nullable Advance advance) {
    this(text, advance, null);
  }

  /// Whether letters could not be read because another reader holds them.
  public boolean isBlocked() {
    return queue != null && queue.sight().hidden() > 0;
  }

  /// Whether there may be letters that no list shows.
  public boolean hidesLetters() {
    return queue != null && queue.sight().unread() > 0;
  }

  static List<Notice> about(Origin origin, LetterIndex index) {
    Outlook outlook = index.outlook(origin);
    var notices = new ArrayList<Notice>();
    origin.source().browser().ifPresent(browser -> browser.forget(index.handled(origin)));
    origin
        .source()
        .browser()
        .map(Browser::sight)
        .ifPresent(sight ->
            notices.add(
                new Notice(
                    (origin.name() + ": " + sight.text() + " " + sight.refusal()).strip(),
                    null,
                    new Queue(origin.name(), sight))));
    outlook.notices().forEach(text -> notices.add(new Notice(origin.name() + ": " + text, null)));
    long lost =
        outlook.deleted() == 0
            ? 0
            : outlook.deleted()
                - index.handled(origin).stream()
                    .filter(id -> outlook.fate().apply(id) == Proof.Fate.EXPIRED)
                    .count();
    if (lost > 0) {
      notices.add(
          new Notice(
              "%s: retention has deleted up to %s that nobody acted on through Nixie."
                  .formatted(origin.name(), Words.letters(lost)),
              null));
    }
    try {
      Advance.of(origin, () -> index.handled(origin))
          .ifPresent(advance ->
              notices.add(new Notice(advance.sentence(), advance.isPossible() ? advance : null)));
    } catch (Problem e) {
      notices.add(
          new Notice(
              origin.name()
                  + ": its replayer may resend what was handled here. "
                  + Problem.describe(e),
              null));
    }
    return notices;
  }
}
