package dev.nixie.ui.triage;

import dev.nixie.letter.Mask;
import dev.nixie.letter.ReasonClass;
import dev.nixie.triage.Group;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// One line in the list of groups, with its text ready.
///
/// @param scope what choosing it shows
record Entry(
    Kind kind, Selection scope, String title, String detail, int count, String rate, Tone tone) {
  /// More reasons than this in one class are too many to read. The class's line counts them all.
  private static final int MAX_GROUPS = 300;

  enum Kind {
    ALL,
    CLASS,
    GROUP,
    SECTION,
    STATE
  }

  private static final Set<State> ALWAYS_LISTED =
      Set.of(State.SENT, State.CONFIRMED, State.SKIPPED, State.SETTLED);

  static List<Entry> list(
      Query query,
      List<Group> groups,
      Map<State, Integer> states,
      boolean nameSources,
      Instant now) {
    var entries = new ArrayList<Entry>();
    Selection everything = Query.everything(query.search());
    String all = query.search().isEmpty() ? "All open letters" : "All matches";
    entries.add(plain(Kind.ALL, everything, all, total(states, everything.states()), Tone.PLAIN));
    for (ReasonClass type : ReasonClass.values()) {
      List<Group> members = groups.stream().filter(group -> group.reasonClass() == type).toList();
      int count = members.stream().mapToInt(Group::count).sum();
      entries.add(
          plain(
              Kind.CLASS, Selection.UNHANDLED.inClass(type), heading(type), count, Tone.of(type)));
      members.stream().limit(MAX_GROUPS).forEach(group -> entries.add(of(group, nameSources, now)));
    }
    Set<State> handled = EnumSet.complementOf(EnumSet.copyOf(State.UNHANDLED));
    Set<State> back = EnumSet.copyOf(State.UNHANDLED);
    back.remove(State.OPEN);
    if (total(states, back) > 0) {
      entries.addAll(section("NEED A SECOND LOOK", back, states));
    }
    entries.addAll(section("HANDLED", handled, states));
    return entries;
  }

  private static List<Entry> section(String title, Set<State> members, Map<State, Integer> counts) {
    var entries = new ArrayList<Entry>();
    entries.add(
        plain(
            Kind.SECTION,
            Selection.UNHANDLED.inStates(members),
            title,
            total(counts, members),
            Tone.PLAIN));
    for (State state : members) {
      int count = counts.getOrDefault(state, 0);
      if (count > 0 || ALWAYS_LISTED.contains(state)) {
        Tone tone =
            State.UNHANDLED.contains(state) || state == State.EXPIRED ? Tone.of(state) : Tone.PLAIN;
        entries.add(
            plain(
                Kind.STATE,
                Selection.UNHANDLED.inStates(Set.of(state)),
                title(state),
                count,
                tone));
      }
    }
    return entries;
  }

  /// This line, with no letters left.
  Entry emptied() {
    return new Entry(kind, scope, title, kind == Kind.GROUP ? "none left" : "", 0, "", tone);
  }

  private static Entry of(Group group, boolean nameSources, Instant now) {
    String age = group.age(now);
    String expiry = group.expiry(now);
    return new Entry(
        Kind.GROUP,
        Selection.UNHANDLED.inSource(group.source()).withReason(group.reason()),
        Mask.USUAL.text(Words.unqualified(group.reason())),
        Words.dotted(
            nameSources ? group.source() : "",
            group.amounts().toString(),
            age.isEmpty() ? "" : ("oldest " + age).replace(' ', '\u00a0'),
            expiry.isEmpty() ? "" : ("expires " + expiry).replace(' ', '\u00a0')),
        group.count(),
        group.rate().isEmpty() ? "" : "▲ " + group.rate(),
        Tone.of(group.reasonClass()));
  }

  private static Entry plain(Kind kind, Selection scope, String title, int count, Tone tone) {
    return new Entry(kind, scope, title, "", count, "", tone);
  }

  private static int total(Map<State, Integer> counts, Set<State> states) {
    return states.stream().mapToInt(state -> counts.getOrDefault(state, 0)).sum();
  }

  private static String heading(ReasonClass type) {
    return Tone.shape(type)
        + switch (type) {
          case PERMANENT -> " PERMANENT · fix or close";
          case TRANSIENT -> " TRANSIENT · safe to revive";
          case UNKNOWN -> " UNKNOWN · look first";
        };
  }

  private static String title(State state) {
    return switch (state) {
      case SENT -> "Sent, waiting";
      case QUIET -> "Sent, not confirmed";
      case CONSUMED -> "Consumed, not confirmed";
      case RETURNED -> "Came back as new letters";
      case REPLAYED -> "Passed by the replayer";
      case EXPIRED -> "Deleted by retention";
      case BREACHED -> "Closed, but live again";
      default -> Words.capitalised(state.label());
    };
  }
}
