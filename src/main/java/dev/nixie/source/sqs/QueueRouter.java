package dev.nixie.source.sqs;

import dev.nixie.letter.Check;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/// Decides where a message may be sent: to its own source queue, and never to a topic. One router
/// serves one hold.
final class QueueRouter {
  /// @param queue empty where a check refuses it
  record Route(String queue, List<Check> checks) {
    static final Route NONE = new Route("", List.of());

    static Route refused(String why) {
      return new Route("", List.of(Check.refusingSends(why)));
    }
  }

  private final SqsAccount account;
  private final QueueSpec spec;
  private final Map<List<String>, Route> routes = new HashMap<>();

  QueueRouter(SqsAccount account, QueueSpec spec) {
    this.account = account;
    this.spec = spec;
  }

  Route route(Parcel parcel) {
    return routes.computeIfAbsent(
        List.of(parcel.movedFrom(), parcel.notedSource()),
        said -> {
          try {
            return find(said.getFirst(), said.getLast());
          } catch (Problem e) {
            return e.getCause() instanceof AwsServiceException refusal
                    && refusal.statusCode() < 500
                    && !refusal.isThrottlingException()
                ? Route.refused(Problem.describe(e))
                : new Route("", List.of(Check.outage(e)));
          }
        });
  }

  /// @param moved where SQS says that it came from
  /// @param noted where an attribute says so, which any sender could have written
  private Route find(String moved, String noted) {
    String said = moved.isEmpty() ? noted : moved;
    if (!spec.target().isEmpty()) {
      return said.isEmpty() || said.equals(spec.target())
          ? allowed(spec.target(), List.of())
          : Route.refused(
              "It came from "
                  + Words.clipped(said, 80)
                  + ", but the profile's `target` is "
                  + spec.target()
                  + ".");
    } else if (!moved.isEmpty()) {
      return allowed(moved, List.of());
    }
    List<String> feeders = account.feeders(spec.queue());
    if (feeders.contains(noted)) {
      return allowed(noted, List.of());
    }
    return feeders.size() == 1
        ? allowed(
            feeders.getFirst(),
            List.of(
                Check.warningOfSends(
                    "It does not say which queue it came from. "
                        + feeders.getFirst()
                        + " is the only one that feeds "
                        + spec.queue()
                        + ".")))
        : Route.refused(
            "It does not say which queue it came from. Set `target` to one queue for this source in the profile.");
  }

  /// What is wrong with sending to this queue, if anything.
  List<Check> objections(String queue) {
    return allowed(queue, List.of()).checks();
  }

  private Route allowed(String queue, List<Check> checks) {
    if (queue.equals(spec.queue())) {
      return Route.refused("It would go to " + queue + ", which is where it lies.");
    } else if (account.queue(queue).isFifo() != spec.queue().endsWith(".fifo")) {
      return Route.refused("It would go to " + queue + ", and only one of the two queues is FIFO.");
    }
    return new Route(queue, checks);
  }
}
