package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Detail;
import dev.nixie.audit.Item;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Original;
import dev.nixie.problem.Problem;
import dev.nixie.source.Result;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Standing;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An audit entry in the making: the items of one batch, and the payloads that they name.
final class Entry {
  private final Request request;
  private final Origin origin;
  private final Body body;
  private final Lease lease;
  private final List<Item> items = new ArrayList<>();
  private final List<Bytes> copies = new ArrayList<>();

  Entry(Request request, Lease lease, Origin origin) {
    this.lease = lease;
    this.request = request;
    this.origin = origin;
    this.body =
        Body.here(origin.name(), origin.source().identity())
            .saying(
                request.note(),
                request.ref(),
                request.causesFixed().stream().sorted().toList(),
                request.pace().allAtOnce());
  }

  /// The item that records a change which has taken effect, or is about to.
  Item add(Verdict.Go go, Result.Done done, Stored state) {
    Action action = request.action();
    Letter before = go.change().letter();
    Standing standing = go.standing();
    String receipt =
        switch (action) {
          case SKIP, SETTLE -> standing.enforced() ? "Enforced. " : "Recorded only. ";
          case REFERENCE -> "It was already settled. Only the reference was added.";
          default -> "";
        };
    Trail trail =
        action.sends()
            ? new Trail(
                done.ticket(),
                origin.witnessed(done.letter().payload()),
                "",
                lease.run(),
                before.envelope().twin())
            : state == Stored.INTENT ? Trail.NONE.withTicket(done.ticket()) : go.trail();
    Original original = action.isOnlyLogged() ? null : before.envelope().original();
    var item =
        new Item(
            before.id(),
            standing.turn() + 1,
            state,
            action.sends() || state == Stored.INTENT ? done.mark() : "",
            new Detail(
                before.facts().withPayloadOf(done.letter().facts()),
                before.version(),
                standing.allDeaths(),
                (receipt + done.receipt()).strip(),
                state.isAwaited() ? trail : Trail.NONE),
            keep(
                action == Action.FIX
                    ? before.payload()
                    : original == null ? null : original.sealed()),
            keep(action == Action.FIX ? done.letter().payload() : null));
    items.add(item);
    return item;
  }

  /// The state in which the request leaves a letter.
  Stored result(Standing was) {
    return switch (request.action()) {
      case REVIVE, FIX, RESOLVE_SENT -> Stored.SENT;
      case SKIP -> Stored.SKIPPED;
      case SETTLE, REFERENCE -> Stored.SETTLED;
      case REOPEN -> Stored.OPEN;
      case RESOLVE_NOT_SENT -> unsent(was);
    };
  }

  /// The state of a letter whose intent came to nothing.
  static Stored unsent(Standing was) {
    return was.stored().isClosed() ? was.stored() : Stored.OPEN;
  }

  List<Item> items() {
    return items;
  }

  void append(AuditLog log) {
    if (!items.isEmpty()) {
      log.append(Words.name(request.action()), body, lease, items, copies);
    }
  }

  /// After a commit that went unheard. The log can prove that it landed, but not that it never
  /// will.
  boolean isIn(AuditLog log) {
    Item first = items.getFirst();
    try {
      return log.reader().histories(body.identity(), List.of(first.letter())).values().stream()
          .flatMap(List::stream)
          .anyMatch(line ->
              line.run() == lease.run() && requireNonNull(line.item()).turn() == first.turn());
    } catch (Problem stillUnreachable) {
      return false;
    }
  }

  private String keep(@Nullable Bytes payload) {
    if (payload == null) {
      return "";
    }
    copies.add(payload);
    return payload.digest().hex();
  }
}
