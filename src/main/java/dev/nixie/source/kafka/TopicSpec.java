package dev.nixie.source.kafka;

import dev.nixie.payload.PayloadRules;
import java.util.List;
import java.util.Set;

/// What a profile says about one dead-letter topic.
///
/// @param targets globs for the topics that a revive may go to; empty to go by the headers
/// @param deadTopics the profile's other dead-letter topics
/// @param replayer the group of a tool that resends this topic's records; or empty
public record TopicSpec(
    String topic,
    List<String> targets,
    Set<String> deadTopics,
    String replayer,
    Convention convention,
    PayloadRules rules) {}
