/// Kafka dead-letter topics. Looking joins no group, commits nothing and creates no topic.
@NullMarked
package dev.nixie.source.kafka;

import org.jspecify.annotations.NullMarked;
