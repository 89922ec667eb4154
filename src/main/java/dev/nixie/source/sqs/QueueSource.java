package dev.nixie.source.sqs;

import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Letter;
import dev.nixie.source.Browser;
import dev.nixie.source.Finding;
import dev.nixie.source.Hold;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.traits.Trait;

/// One dead-letter queue.
public final class QueueSource implements Source {
  private final SqsAccount account;
  private final QueueSpec spec;
  private final QueueLetters letters;
  private final QueueBrowser browser;
  private final QueueTracer tracer;
  private volatile @Nullable String arn;

  /// Connects to nothing yet.
  public QueueSource(SqsAccount account, QueueSpec spec) {
    this.account = account;
    this.spec = spec;
    this.letters = new QueueLetters(spec);
    this.browser = new QueueBrowser(account, spec);
    this.tracer = new QueueTracer(account, browser);
  }

  @Override
  public String identity() {
    String known = arn;
    if (known == null) {
      known = account.queue(spec.queue()).arn();
      arn = known;
    }
    return known;
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.COPIES, Trait.REMOVES, Trait.ENFORCES);
  }

  @Override
  public boolean offers(Action action) {
    return true;
  }

  @Override
  public Optional<Browser> browser() {
    return Optional.of(browser);
  }

  /// It gives what has been read since the cursor, and asks SQS nothing.
  @Override
  public Scan scan(String cursor, boolean withContents, Predicate<Letter> sink) {
    long from = cursor.isEmpty() ? 0 : Long.parseLong(cursor);
    List<QueueBrowser.Seen> news = browser.since(from);
    boolean complete =
        news.stream()
            .map(QueueBrowser.Seen::parcel)
            .allMatch(parcel ->
                sink.test(
                    withContents
                        ? letters.whole(parcel, QueueRouter.Route.NONE, false, List.of())
                        : letters.brief(parcel)));
    return new Scan(
        complete,
        Duration.ZERO,
        Long.toString(news.stream().mapToLong(QueueBrowser.Seen::serial).max().orElse(from)));
  }

  @Override
  public Hold hold(Collection<String> ids) {
    return new QueueHold(account, spec, browser, tracer, ids, false);
  }

  @Override
  public Hold take(Collection<String> ids) {
    return new QueueHold(account, spec, browser, tracer, ids, true);
  }

  @Override
  public Letter restore(String id, Bytes kept) {
    Letter letter =
        letters.whole(Parcel.unsealed(id, kept), QueueRouter.Route.NONE, true, List.of());
    return spec.queue().endsWith(".fifo")
        ? letter.withCheck(
            new Check("It goes to the back of its group.", Set.of(), Set.of(Action.REOPEN)))
        : letter;
  }

  @Override
  public Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets) {
    Map<String, Proof> proofs = tracer.trace(Source.parsed(tickets, QueueTicket::parse));
    var gone =
        new Proof(
            Proof.Fate.UNKNOWN,
            "It is no longer there, or was not among the messages read from " + spec.queue() + ".");
    var dead =
        new Proof(Proof.Fate.DEAD, "It cannot be had now: another reader hides it. Try again.");
    ids.stream()
        .filter(id -> !tickets.containsKey(id))
        .forEach(id -> proofs.put(id, browser.get(id) == null ? gone : dead));
    return proofs;
  }

  @Override
  public OptionalLong backlog(Map<String, String> tickets) {
    return tracer.backlog(Source.parsed(tickets, QueueTicket::parse).values());
  }

  @Override
  public Outlook outlook() {
    long losses = browser.losses();
    return new Outlook(
        losses == 0 ? "" : Long.toString(losses),
        id -> browser.get(id) == null ? Proof.Fate.UNKNOWN : Proof.Fate.DEAD,
        0,
        account.queue(spec.queue()).retention(),
        List.of());
  }

  @Override
  public List<Finding> examine() {
    SqsQueue queue = account.queue(spec.queue());
    Duration retention = queue.retention();
    var findings =
        new ArrayList<>(
            List.of(
                Finding.fine(
                    "%s holds about %s. None was read."
                        .formatted(queue.name(), Words.count(queue.depth(), "message")))));
    if (retention != null) {
      findings.add(
          Finding.fine(
              "It keeps a message for "
                  + Times.span(retention)
                  + (queue.isFifo()
                      ? " after it died."
                      : " after it was first sent, however late it died.")));
    }
    if (!queue.refusal().isEmpty()) {
      findings.add(new Finding(Finding.Level.FAILURE, queue.refusal(), ""));
    }
    if (!spec.target().isEmpty()) {
      new QueueRouter(account, spec)
          .objections(spec.target())
          .forEach(check ->
              findings.add(
                  new Finding(Finding.Level.FAILURE, "No revive can work. " + check.say(), "")));
    }
    String upstream = browser.upstream();
    findings.add(
        upstream.isEmpty()
            ? Finding.warning(
                "No queue's redrive policy leads to it. Set `target` to the queue that a revive should go to.")
            : Finding.fine("Upstream, " + upstream + "."));
    return findings;
  }
}
