package dev.nixie.source.kafka;

/// What a record says about where and why it died. What it does not say is empty, or negative.
///
/// @param consumer the group or connector that failed, or whoever else it was meant for
/// @param referenceOnly whether its producer leaves the record itself at its origin
public record Death(
    String topic,
    int partition,
    long offset,
    String consumer,
    String reason,
    int attempts,
    boolean referenceOnly) {}
