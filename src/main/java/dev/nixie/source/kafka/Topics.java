package dev.nixie.source.kafka;

import dev.nixie.problem.Problem;
import dev.nixie.source.Source;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Gives the source of each topic: the same one until the topic is created anew.
public final class Topics {
  private final Cluster cluster;
  private final Map<String, Source> byId = new ConcurrentHashMap<>();

  public Topics(Cluster cluster) {
    this.cluster = cluster;
  }

  public Source open(TopicSpec spec) {
    Topic topic = cluster.topic(spec.topic());
    if (topic == null) {
      throw new Problem(
          "There is no topic %s on %s. Check `topic` for the source in the profile."
              .formatted(spec.topic(), cluster.name()));
    }
    return byId.computeIfAbsent(topic.id(), _ -> new TopicSource(cluster, spec, topic));
  }
}
