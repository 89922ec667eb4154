package dev.nixie.app;

import static java.util.stream.Collectors.toSet;

import dev.nixie.db.Database;
import dev.nixie.payload.PayloadRules;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.source.Finding;
import dev.nixie.source.Source;
import dev.nixie.source.kafka.Cluster;
import dev.nixie.source.kafka.HeaderConvention;
import dev.nixie.source.kafka.TopicSpec;
import dev.nixie.source.kafka.Topics;
import dev.nixie.source.probectl.AgentRegistry;
import dev.nixie.source.probectl.Lane;
import dev.nixie.source.probectl.LaneConvention;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/// A Kafka cluster: plain dead-letter topics, and probectl's lanes.
///
/// @param databases gives the profile's database that a setting names
record KafkaConnector(Cluster cluster, Profile profile, Function<Setting, Database> databases)
    implements Connector {
  @Override
  public Supplier<Map<String, Source>> sources(Profile.SourceSpec spec, PayloadRules rules) {
    var topics = new Topics(cluster);
    Function<String, TopicSpec> specOf =
        spec.preset().equals("probectl") ? lanes(spec.mapping(), rules) : plain(spec, rules);
    if (spec.mapping().get("topic").isPresent()) {
      TopicSpec one = specOf.apply(spec.mapping().get("topic").text());
      return () -> Map.of("", topics.open(one));
    }
    return () -> {
      var lanes = new LinkedHashMap<String, Source>();
      cluster.topicNames().stream()
          .flatMap(topic -> Lane.of(topic).stream())
          .forEach(lane -> lanes.put(lane.name(), topics.open(specOf.apply(lane.topic()))));
      return lanes;
    };
  }

  @Override
  public List<Finding> examine() {
    return List.of(Finding.fine(cluster.title() + ", answers."));
  }

  @Override
  public Map<String, String> properties() {
    return cluster.properties();
  }

  @Override
  public void close() {
    cluster.close();
  }

  private Function<String, TopicSpec> lanes(Setting mapping, PayloadRules rules) {
    Connector.only(mapping, List.of("topic", "registry", "replayer"));
    AgentRegistry registry =
        mapping.get("registry").isPresent()
            ? new AgentRegistry(databases.apply(mapping.get("registry")))
            : null;
    return topic -> {
      Lane lane =
          Lane.of(topic)
              .orElseThrow(() ->
                  mapping
                      .get("topic")
                      .problem("this is not one of probectl's dead-letter topics."));
      return new TopicSpec(
          topic,
          List.of(lane.target()),
          Set.of(),
          mapping.get("replayer").text(""),
          new LaneConvention(lane, registry),
          rules);
    };
  }

  private Function<String, TopicSpec> plain(Profile.SourceSpec spec, PayloadRules rules) {
    Setting mapping =
        Connector.only(spec.mapping(), List.of("topic", "target", "headers", "replayer"));
    mapping.get("topic").required();
    Set<String> dead =
        profile.sources().stream()
            .filter(other -> other.connection().equals(spec.connection()))
            .map(other -> other.mapping().get("topic").text(""))
            .collect(toSet());
    List<String> targets = mapping.get("target").list().stream().map(Setting::text).toList();
    return topic ->
        new TopicSpec(
            topic,
            targets,
            dead,
            mapping.get("replayer").text(""),
            new HeaderConvention(mapping.get("headers")),
            rules);
  }
}
