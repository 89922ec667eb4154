package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.payload.Decoded;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Decides on one letter. The plan, the run and the window's buttons all ask here, so they agree.
public final class Judge {
  static final String SETTLED_BEFORE =
      "It was settled. If someone has paid it by hand, a revive pays it twice.";

  private final Request request;
  private final Action action;
  private final Row seen;
  private final Dossier now;

  private Judge(Request request, Row seen, Dossier now) {
    this.request = request;
    this.action = request.action();
    this.seen = seen;
    this.now = now;
  }

  /// Compares the letter as it is now with what the operator saw, then applies the rules.
  ///
  /// @param seen the letter as the operator saw it
  public static Verdict judge(Request request, Row seen, Dossier now) {
    return new Judge(request, seen, now).verdict();
  }

  private Verdict verdict() {
    boolean overtaken =
        now.lastDecision()
            .filter(line -> requireNonNull(line.item()).turn() > seen.standing().turn())
            .isPresent();
    if (overtaken) {
      return new Verdict.No("Someone got there first. " + now.lastDecision().get().sentence());
    } else if (action == Action.REFERENCE) {
      return reference();
    } else if (action.resolves()) {
      return resolve();
    }
    Letter letter = now.letter();
    boolean fits =
        action == Action.REOPEN
            ? now.standing().stored().isClosed()
            : now.standing().state().isOpen();
    if (!fits || letter == null) {
      String lead =
          action != Action.REOPEN
              ? ""
              : fits && now.standing().copied() && now.standing().enforced()
                  ? "The log no longer has its copy. "
                  : "There is nothing to reopen. ";
      return new Verdict.No(lead + now.whereabouts());
    } else if (action != Action.REOPEN && !letter.version().equals(seen.letter().version())) {
      return new Verdict.No(
          "It changed since it was shown: "
              + now.origin().rules().mask().text(changes(letter))
              + ". Look again.");
    } else if (isReplayed() && seen.state() != State.REPLAYED) {
      return new Verdict.No("It changed since it was shown. " + now.whereabouts());
    } else if (!now.origin().source().offers(action)) {
      return new Verdict.No(now.origin().name() + " offers no way to " + action.verb() + ".");
    }
    return byTheRules(letter);
  }

  private Verdict byTheRules(Letter letter) {
    for (Check check : letter.checks()) {
      if (check.refuses().contains(action)) {
        return new Verdict.No(check.say(), "", check.outage());
      } else if (check.singly() && request.isBulk() && check.warns().contains(action)) {
        return new Verdict.No(check.say() + " Such letters go one by one only.");
      }
    }
    return switch (action) {
      case REVIVE -> revive(letter);
      case FIX -> fix(letter);
      default -> go(letter, null, List.of());
    };
  }

  private Verdict reference() {
    if (now.standing().stored() != Stored.SETTLED) {
      return new Verdict.No("Only a settled letter takes a reference. " + now.whereabouts());
    } else if (!now.reference().isEmpty() && !request.correcting()) {
      return new Verdict.No(now.whereabouts());
    }
    String warning = "Only the reference is added. " + now.whereabouts();
    return onlyLogged(warning);
  }

  private Verdict resolve() {
    if (now.standing().state() != State.IN_DOUBT) {
      return new Verdict.No("It is not in doubt. " + now.whereabouts());
    }
    return onlyLogged(
        action == Action.RESOLVE_SENT
            ? "If it was not sent after all, it is lost: it will not be offered again."
            : "A send that timed out can still arrive. If it does, a new revive delivers it twice.");
  }

  private Verdict onlyLogged(String warning) {
    return new Verdict.Go(
        new Hold.Change(seen.letter(), null),
        // One that was not put back after all is still closed.
        action.resolves() && now.isReopening() ? now.standing().as(now.closedAs()) : now.standing(),
        now.logged().trail(),
        List.of(warning));
  }

  private boolean isReplayed() {
    return now.standing().state() == State.REPLAYED;
  }

  private Verdict revive(Letter letter) {
    List<String> violations = now.origin().rules().violations(letter.payload());
    if (!violations.isEmpty()) {
      return new Verdict.No(String.join(" ", violations));
    }
    String real = letter.facts().reasonOrNone();
    String doubt =
        now.standing().state() == State.POISONED
            ? "It died again three times: poisoned, not delayed."
            : switch (now.origin().reasons().classOf(real)) {
              case PERMANENT -> "%s is permanent: unchanged, it fails again.";
              case UNKNOWN -> "%s is not known to be transient.";
              case TRANSIENT -> "";
            };
    if (!doubt.isEmpty() && !request.causesFixed().contains(real)) {
      String shown = now.origin().rules().mask().text(real);
      if (!request.causesFixed().contains(shown)
          && !request.causesFixed().contains(Words.visible(shown))) {
        return new Verdict.No(
            doubt.formatted(shown) + " State that its cause is fixed to revive it.", shown);
      }
    }
    return go(letter, null, List.of());
  }

  private Verdict fix(Letter letter) {
    PayloadRules rules = now.origin().rules();
    if (request.edit() == null) {
      // Only asked whether an edit could begin.
      Decoded payload = rules.decode(letter.payload());
      return payload.isEditable()
          ? go(letter, null, List.of())
          : new Verdict.No(payload.whyNotEditable());
    }
    try {
      PayloadRules.Edited edited = rules.edit(letter.payload(), request.edit());
      return go(letter, edited.payload(), edited.warnings());
    } catch (Problem e) {
      return new Verdict.No(Problem.describe(e));
    }
  }

  private Verdict go(Letter letter, @Nullable Bytes payload, List<String> warnings) {
    var hazards = new ArrayList<>(warnings);
    for (Check check : letter.checks()) {
      if (check.warns().contains(action)) {
        hazards.add(check.say());
      }
    }
    boolean enforced = now.standing().enforced();
    if (action.closes() && !enforced) {
      hazards.add(
          "The close is recorded only. It stays in its source, where others can revive it.");
    }
    if (isReplayed()) {
      hazards.add(now.whereabouts() + (action.sends() ? " A revive may deliver it twice." : ""));
    }
    if (action == Action.REOPEN && enforced && !now.standing().copied()) {
      hazards.add("Once it is dead again, the service's own reviver may take it at once.");
    }
    if (!action.closes() && now.wasSettled()) {
      hazards.add(SETTLED_BEFORE);
    }
    if (!hazards.isEmpty() && request.extent().oversight() == Request.Oversight.NONE) {
      return new Verdict.No(hazards.getFirst() + " That needs a person.");
    }
    return new Verdict.Go(
        new Hold.Change(letter, payload), now.standing(), Trail.NONE, List.copyOf(hazards));
  }

  private String changes(Letter letter) {
    Facts is = letter.facts();
    // A stored plan keeps no facts.
    Facts was = seen.facts().equals(Facts.NONE) ? is : seen.facts();
    var changes = new StringJoiner(", ");
    changed(changes, "reason", was.reasonOrNone(), is.reasonOrNone());
    changed(changes, "attempts", was.attempts(), is.attempts());
    changed(changes, "amount", was.amount(), is.amount());
    changed(changes, "recipient", was.recipient(), is.recipient());
    changed(changes, "kind", was.kind(), is.kind());
    changed(changes, "key", was.key(), is.key());
    if (seen.letter().contents() != null
        && !Objects.equals(seen.letter().payload(), letter.payload())) {
      changes.add("its payload is different");
    }
    return changes
        .setEmptyValue("it was written to, perhaps revived by the service and dead again")
        .toString();
  }

  private static void changed(StringJoiner changes, String field, Object was, Object is) {
    if (!was.equals(is)) {
      changes.add(field + " was " + was + " and is " + is);
    }
  }
}
