package dev.nixie.ui.inspect;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Inspection;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Verdict;
import dev.nixie.triage.Row;
import dev.nixie.ui.act.ActionFlow;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// One letter: its payload, details and history, its editor and its actions.
final class LetterPane extends VBox {
  private final Workbench bench;
  private final ActionFlow flow;
  private final Heading heading = new Heading();
  private final PayloadPane payload = new PayloadPane(this::edited, this::copyPayload);
  private final LetterTabs tabs = new LetterTabs(payload);
  private final TextField note = Parts.field("fix-note", "Why this fix? The review will read this");
  private final ActionBar bar = new ActionBar(this::act, note);
  private final Latest loader = new Latest(this::unreadable);
  private final Latest reviewer;
  private final Map<LetterRef, Draft> drafts = new HashMap<>();

  /// The letter as the table has it, and what has been read about it. Actions need the second.
  private @Nullable Row listed;

  private @Nullable Shown shown;
  private Draft.@Nullable Review review;

  LetterPane(Workbench bench, ActionFlow flow, Node keyArea) {
    super(10);
    this.bench = bench;
    this.flow = flow;
    this.reviewer = bench.worker();

    note.textProperty()
        .subscribe((_, text) -> change(draft -> new Draft(draft.base(), draft.text(), text)));
    note.setOnAction(_ -> sendFix());
    Parts.show(note, false);
    getChildren().addAll(heading, Parts.tall(tabs), bar);
    bar.listen(keyArea, this::isVisible);
  }

  /// Reads the letter again only if it is another one, or has changed.
  void show(@Nullable Row row) {
    Row before = listed;
    listed = row;
    if (row == null || before == null || !row.ref().equals(before.ref())) {
      loader.cancel();
      reviewer.cancel();
      shown = null;
      review = null;
      bar.clear();
      payload.clear();
      tabs.show(null);
      heading.link(Map.of(), null);

      Parts.show(note, false);
    }
    if (row != null && !row.equals(before)) {
      heading.show(row);
      if (shown == null) {
        heading.advise(
            row.state().isOpen() ? row.origin().reasons().advice(row.facts().reasonOrNone()) : "");
      }
      reload();
    }
  }

  void reload() {
    if (listed != null) {
      LetterRef ref = listed.ref();

      loader.submit(_ -> Shown.of(ref, bench.console().inspect(ref)), this::loaded);
    }
  }

  private void reveal(Runnable then) {
    LetterRef ref = requireNonNull(listed).ref();
    loader.submit(
        _ -> Shown.of(ref, bench.console().reveal(ref)),
        fresh -> {
          loaded(fresh);
          then.run();
        });
  }

  private void loaded(Shown fresh) {
    shown = fresh;
    Inspection letter = fresh.inspection();
    if (letter.row() != null) {
      heading.show(letter.row());
    }

    heading.link(letter.links(), fresh.hidesAny() ? () -> reveal(() -> {}) : null);
    tabs.show(fresh);
    render(fresh);
  }

  private void render(Shown now) {
    Draft draft = drafts.get(now.ref());
    Parts.show(note, draft != null);
    heading.advise(draft == null ? now.inspection().advice() : "");
    if (draft != null) {
      payload.edit(draft.text(), draft.base().origin().rules().locked());
      note.setText(draft.note());
      reviewDraft(() -> {});
      return;
    }
    reviewer.cancel();
    payload.read(now);
    bar.clear();
    if (now.inspection().row() != null) {
      Offers.forLetter(bar, now, now.inspection().row());
    }
  }

  private void unreadable(String why) {
    bar.clear();
    bar.say(Tone.BAD, why);
    bar.add(Parts.button("reload", "Try again", this::reload), false);
  }

  private void act(Action action) {
    Shown now = shown;
    Row row = now == null ? null : now.inspection().row();
    if (now == null || row == null) {
      return;
    } else if (action != Action.FIX) {
      flow.start(Request.of(action).withRef("", true), List.of(row), () -> {});
      return;
    }
    if (now.hidesPayload()) { // An edit begins from the real text, so that no mask is written back.
      reveal(() -> act(Action.FIX));
      return;
    }
    drafts.put(now.ref(), new Draft(row, now.payload().text(), ""));
    bar.clear();
    tabs.getSelectionModel().selectFirst();
    render(now);
    payload.focus();
  }

  private void edited(String text) {
    change(draft -> new Draft(draft.base(), text, draft.note()));
    reviewDraft(() -> {});
  }

  private void change(UnaryOperator<Draft> change) {
    if (shown != null) {
      drafts.computeIfPresent(shown.ref(), (_, draft) -> change.apply(draft));
    }
  }

  private void reviewDraft(Runnable then) {
    Shown now = shown;
    Draft draft = now == null ? null : drafts.get(now.ref());
    if (now == null || draft == null) {
      return;
    }
    reviewer.submit(
        _ -> draft.review(now.inspection()),
        result -> {
          review = result;
          payload.review(result);
          offerFix(now, draft, result);
          then.run();
        });
  }

  private void offerFix(Shown now, Draft draft, Draft.Review result) {
    bar.clear();
    Offers.forDraft(bar, draft, result);
    if (draft.isBehind(now.inspection())) {
      bar.add(
          Parts.button(
              "rebase", "Compare my edit with it as it is now", this::rebase, Styles.SMALL));
    }
    Button send = Parts.button("send-fix", "Fix and revive", this::sendFix);
    send.setDisable(result.verdict() instanceof Verdict.No);
    bar.add(send, true);
    bar.add(Parts.button("discard", "Discard edit", () -> discard(now.ref())), false);
  }

  private void rebase() {
    Row row = shown == null ? null : shown.inspection().row();
    if (row != null) {
      change(draft -> new Draft(row, draft.text(), draft.note()));
      reviewDraft(() -> {});
    }
  }

  /// Reviews the text once more, so that the last keystroke is in what is sent.
  private void sendFix() {
    reviewDraft(() -> {
      Draft draft = shown == null ? null : drafts.get(shown.ref());
      if (draft == null || review == null || review.verdict() instanceof Verdict.No) {
        return;
      }
      Request request =
          Request.of(Action.FIX).withEdit(requireNonNull(review.edit())).withNote(draft.note());
      request
          .incomplete()
          .ifPresentOrElse(
              missing -> {
                bar.say(Tone.BAD, missing);
                note.requestFocus();
              },
              () -> flow.start(request, List.of(draft.base()), () -> discard(draft.base().ref())));
    });
  }

  private void discard(LetterRef ref) {
    drafts.remove(ref);
    if (shown != null && shown.ref().equals(ref)) {
      tabs.requestFocus();
      render(shown);
      reload();
    }
  }

  private void copyPayload() {
    Bytes whole = shown == null ? null : shown.decoded().text();
    if (whole != null) {
      Parts.copy(whole.text());
      bench.overlay().tell("The whole payload is on the clipboard.");
    }
  }
}
