package dev.nixie.source.kafka;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Header;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// How a topic's producer writes dead letters, and what it needs of a revive.
public interface Convention {
  /// The record with whatever its producer put in front of the payload moved to its headers. The
  /// other methods take this one.
  default ConsumerRecord<byte[], byte[]> opened(ConsumerRecord<byte[], byte[]> record) {
    return record;
  }

  Death death(ConsumerRecord<byte[], byte[]> record);

  /// The error in full, where the record has one.
  String error(ConsumerRecord<byte[], byte[]> record);

  /// Says how to read a header, and whether a revive drops it.
  Header header(String name, @Nullable Bytes value);

  /// Whether a revive may add its provenance header.
  boolean takesHeaders();

  /// What more there is to say about sending these records, by their place in the list.
  default IntFunction<List<Check>> checks(List<ConsumerRecord<byte[], byte[]>> records) {
    return _ -> List.of();
  }
}
