package dev.nixie.source.kafka;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/// A topic as the cluster describes it. Its id tells it from an earlier one of the same name.
record Topic(String name, String id, int partitions, boolean internal) {
  List<TopicPartition> all() {
    return IntStream.range(0, partitions).mapToObj(this::partition).toList();
  }

  TopicPartition partition(int number) {
    return new TopicPartition(name, number);
  }
}
