package dev.nixie.console;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Mask;
import dev.nixie.letter.ReasonClass;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Advance;
import dev.nixie.recovery.Arrivals;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Planner;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Run;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.source.Finding;
import dev.nixie.triage.Board;
import dev.nixie.triage.Family;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Listing;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Policy;
import dev.nixie.triage.Reasons;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.triage.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One open profile. Every method but the plain getters may block, and may throw a [Problem].
public final class Console implements AutoCloseable {
  /// The log alone has the letters in these states, so no queue need be read for them.
  private static final Set<State> CLOSED = Set.of(State.SKIPPED, State.SETTLED, State.BREACHED);

  private final String name;
  private final boolean production;
  private final AuditLog log;
  private final Map<String, Supplier<List<Finding>>> connections;
  private final Runnable disconnect;
  private final LetterIndex index = new LetterIndex();
  private final Outcomes outcomes;
  private final RunDesk runs;
  private final SequencedMap<String, Feed> feeds = new LinkedHashMap<>();

  private @Nullable Watch early;

  /// Connects to nothing yet.
  public Console(
      String name,
      boolean production,
      List<Family> families,
      AuditLog log,
      Map<String, Supplier<List<Finding>>> connections,
      Runnable disconnect) {
    this.connections = connections;
    this.name = name;
    this.production = production;
    this.log = log;
    this.disconnect = disconnect;
    this.outcomes = new Outcomes(origin -> feed(origin.name()).tracker(origin), index, log);
    this.runs = new RunDesk(this, log, outcomes);
    families.forEach(family -> feeds.put(family.name(), new Feed(family, index, log)));
  }

  public String name() {
    return name;
  }

  public boolean isProduction() {
    return production;
  }

  public List<String> sources() {
    return List.copyOf(feeds.keySet());
  }

  public AuditDesk audit() {
    return new AuditDesk(log, this::origins);
  }

  public QueueDesk queues() {
    return new QueueDesk(feeds.values(), this::feed);
  }

  public RunDesk runs() {
    return runs;
  }

  /// What has been read so far.
  public Board board() {
    return index.board();
  }

  /// Keeps the board fresh until the watch is closed.
  public synchronized Watch watch(Runnable changed) {
    Watch begun = early;
    early = null;
    Watch watch =
        begun == null ? new Watch(List.copyOf(feeds.values()), index, log, incidents()) : begun;
    watch.tell(changed);
    return watch;
  }

  /// Begins the next [#watch] now, so that reading goes on while the window opens.
  public synchronized void watchEarly() {
    early = watch(() -> {});
  }

  /// Reads a selection once. Named ids are fetched directly, and nothing is scanned for them.
  ///
  /// @param failed told of a source that cannot be read, so that the others still are
  public Matches read(Selection selection, Consumer<Problem> failed) {
    for (Feed feed : feeds(selection.source())) {
      try {
        if (!CLOSED.containsAll(selection.states())) {
          browse(feed, selection, failed);
        }
        if (selection.ids().isEmpty()) {
          feed.refresh(selection, () -> true);
        } else {
          feed.lookUp(selection.source(), selection.ids());
        }
        feed.blindness().ifPresent(failed);
      } catch (Problem e) {
        failed.accept(e);
      }
    }
    Board board = board();
    board.searchSources(selection, () -> true);
    return board.select(selection);
  }

  /// What the log knows of a queue is shown even where the queue cannot be read.
  private static void browse(Feed feed, Selection selection, Consumer<Problem> failed) {
    try {
      feed.browse(selection.source(), selection.ids(), _ -> true);
    } catch (Problem e) {
      failed.accept(e);
    }
  }

  /// Like [#read], but fails with the first source that does.
  public Matches readAll(Selection selection) {
    return read(
        selection,
        problem -> {
          throw problem;
        });
  }

  /// One letter in full, as it is now.
  public Inspection inspect(LetterRef letter) {
    return inspect(letter, log);
  }

  /// Like [#inspect] with nothing hidden, once the log has that.
  public Inspection reveal(LetterRef letter) {
    return inspect(letter, unmask(letter.source() + " " + letter.id()));
  }

  public Mask mask() {
    return log.mask();
  }

  public IncidentDesk incidents() {
    return new IncidentDesk(this, log);
  }

  public Exports exports() {
    return new Exports(this, log);
  }

  AuditLog unmask(String what) {
    Access access = log.access();
    if (!access.canWrite()) {
      throw new Problem("Nothing is shown unmasked unless the log records it. " + access.why());
    }
    log.append(Line.REVEAL, Body.here("", "").with(Map.of(Line.SUMMARY, what)));
    return log.unmasked();
  }

  private Inspection inspect(LetterRef letter, AuditLog from) {
    Origin origin = origin(letter.source());
    Access access = Feed.access(log, origin);
    feed(origin.name()).tracker(origin).readClasses(access);
    return Inspection.of(origin, letter.id(), from, access);
  }

  /// What there is to know about the sources of a selection, once it has been read.
  public List<Notice> notices(Selection selection) {
    return feeds(selection.source()).stream()
        .flatMap(feed -> feed.notices(selection.source()).stream())
        .toList();
  }

  public void advance(Advance advance, String note) {
    advance.carryOut(log, note);
  }

  /// Gives a reason another class in one source, for everyone who uses this log.
  public void classify(String source, String reason, ReasonClass type, String note) {
    if (note.isBlank()) {
      throw new Problem("A note is needed: say why, for the review.");
    }
    log.access().requireWrite();
    Origin origin = origin(source);
    log.append(
        Line.CLASSIFY,
        Reasons.classifying(
            Body.here(origin.name(), origin.source().identity()).noting(note), reason, type));
  }

  /// Switches an autopilot on for each source that the name covers.
  ///
  /// @param say told of each step, from any thread
  public Fleet autopilot(String source, UnaryOperator<Policy> policy, Consumer<String> say) {
    log.access().requireWrite();
    return new Fleet(
        origins(source),
        origin -> new Autopilot(this, log, origin, policy.apply(origin.policy()), say));
  }

  public Doctor doctor() {
    return new Doctor(connections, List.copyOf(feeds.values()), log);
  }

  /// Looks for ids and keys in the sources that the name covers.
  public Finder finder(String source) {
    return new Finder(feeds(source), source, index, log);
  }

  public Containment containment() {
    return new Containment(log);
  }

  /// Previews an action on letters as the operator saw them.
  ///
  /// @param wanted asked now and then; false abandons the work
  public Plan plan(Request request, List<Row> seen, BooleanSupplier wanted) {
    log.access().requireWrite();
    return new Planner(request, log.reader(), seen).plan(wanted);
  }

  /// Reads a selection and previews an action on it, oldest first.
  public Plan plan(Request request, Selection selection) {
    log.access().requireWrite();
    Origin named = selection.ids().isEmpty() ? null : origin(selection.source());
    Listing seen = readAll(selection).sorted(Sort.OLDEST_FIRST);
    var planner = new Planner(meant(request, seen), log.reader(), seen);
    if (named != null) {
      var missing = new LinkedHashSet<>(selection.ids());
      seen.forEach(row -> missing.remove(row.letter().id()));
      planner.missing(named, missing);
    }
    return planner.plan(() -> true);
  }

  /// Whether a yes is too easy: the operator must type how many letters the plan has.
  public boolean needsCountTyped(Plan plan) {
    return production && plan.going().size() > Pace.FEW;
  }

  /// Nothing happens until the run is executed.
  public Run run(Plan plan, Consumer<Outcome> listener) {
    return Run.of(plan, Arrivals.NONE, log, outcomes, listener);
  }

  /// Like [#run], and where the request has an idle time, it takes the selection's new arrivals
  /// too.
  public Run run(Plan plan, Selection selection, Consumer<Outcome> listener) {
    Duration idle = plan.request().extent().idle();
    return Run.of(
        plan,
        idle == null ? Arrivals.NONE : new NewLetters(this, plan, selection, idle),
        log,
        outcomes,
        listener);
  }

  /// Records what became of the letters that were sent, and returns the sources that answered.
  public List<Origin> follow() {
    var reached = new ArrayList<Origin>();
    for (Feed feed : feeds.values()) {
      try {
        feed.follow();
        // An intent counts from the second look on.
        feed.follow();
        reached.addAll(feed.origins(""));
      } catch (Problem down) {
        // One source that is down must not hide the runs of the others.
      }
    }
    return reached;
  }

  @Override
  public void close() {
    disconnect.run();
  }

  /// Settling letters that are all settled, with a reference, means adding that reference.
  private static Request meant(Request request, List<Row> seen) {
    boolean adding =
        request.action() == Action.SETTLE
            && !request.ref().isEmpty()
            && !seen.isEmpty()
            && seen.stream().allMatch(row -> row.state() == State.SETTLED);
    return adding
        ? Request.of(Action.REFERENCE)
            .withNote(request.note())
            .withRef(request.ref(), request.correcting())
        : request;
  }

  /// The one source that an id is meant in.
  private Origin origin(String source) {
    List<Origin> found = source.isEmpty() && feeds.size() > 1 ? List.of() : origins(source);
    if (found.size() != 1) {
      List<String> names = found.isEmpty() ? sources() : found.stream().map(Origin::name).toList();
      throw new Problem(
          "Two sources can use the same id. Say which one you mean with --source: "
              + String.join(", ", names)
              + ".");
    }
    return found.getFirst();
  }

  List<Origin> origins(String source) {
    return feeds(source).stream().flatMap(feed -> feed.origins(source).stream()).toList();
  }

  private List<Feed> feeds(String source) {
    return source.isEmpty() ? List.copyOf(feeds.values()) : List.of(feed(source));
  }

  private Feed feed(String source) {
    Feed feed = feeds.get(source.split("/", -1)[0]);
    if (feed == null) {
      throw new Problem(
          "The profile has no source named %s, only %s."
              .formatted(source, String.join(", ", feeds.keySet())));
    }
    return feed;
  }
}
