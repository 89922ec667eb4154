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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One open profile. Every method but the plain getters may block, and may throw a [Problem].
public final class Console implements AutoCloseable {

  private final String name;
  private final boolean production;
  private final AuditLog log;
  private final Map<String, Supplier<List<Finding>>> connections;
  private final Runnable disconnect;
  private final LetterIndex index = new LetterIndex();
  private final Outcomes outcomes;
  private final RunDesk runs;
  private final Feeds feeds;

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
    this.feeds = new Feeds(families, index, log);
    this.outcomes = new Outcomes(feeds::tracker, index, log);
    this.runs = new RunDesk(this, log, outcomes);
  }

  public String name() {
    return name;
  }

  public boolean isProduction() {
    return production;
  }

  public List<String> sources() {
    return feeds.names();
  }

  public AuditDesk audit() {
    return new AuditDesk(log, this::origins);
  }

  public QueueDesk queues() {
    return new QueueDesk(feeds.all(), feeds::named);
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
    Watch watch = begun == null ? new Watch(feeds.all(), index, log, incidents(), false) : begun;
    watch.tell(changed);
    return watch;
  }

  /// Begins the next [#watch] now, so that reading goes on while the window opens.
  public synchronized void watchEarly() {
    early = new Watch(feeds.all(), index, log, incidents(), true);
  }

  /// Reads a selection once.
  ///
  /// @param failed told of a source that cannot be read, so that the others still are
  public Matches read(Selection selection, Consumer<Problem> failed) {
    feeds.read(selection, failed);
    Board board = board();
    board.searchSources(selection, () -> true);
    return board.select(selection);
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
    Origin origin = feeds.origin(letter.source());
    Access access = Feed.access(log, origin);
    feeds.tracker(origin).readClasses(access);
    return Inspection.of(origin, letter.id(), from, access);
  }

  /// What there is to know about the sources of a selection, once it has been read.
  public List<Notice> notices(Selection selection) {
    return feeds.covering(selection.source()).stream()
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
    } else if (Reasons.isFurther(reason)) {
      throw new Problem(
          "That group holds many reasons. Reclassify each with `nixie classify --reason`.");
    }
    log.access().requireWrite();
    Origin origin = feeds.origin(source);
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
    return new Doctor(connections, feeds.all(), log);
  }

  /// Looks for ids and keys in the sources that the name covers.
  public Finder finder(String source) {
    return new Finder(feeds.covering(source), source, index, log);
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
    Origin named = selection.ids().isEmpty() ? null : feeds.origin(selection.source());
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
    return feeds.follow();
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

  boolean isScanned(Origin origin) {
    return index.isScanned(origin);
  }

  List<Origin> origins(String source) {
    return feeds.origins(source);
  }
}
