package dev.nixie.bench;

import dev.nixie.demo.LocalPostgres;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Times Nixie beside what an operator would use instead. `docs/performance.md` has the method.
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] arguments) throws IOException {
    List<String> kinds = Stream.of(arguments).filter(word -> !word.matches("\\d+")).toList();
    List<Integer> sizes =
        Stream.of(arguments).filter(word -> word.matches("\\d+")).map(Integer::valueOf).toList();
    Predicate<String> wanted = kind -> kinds.isEmpty() || kinds.contains(kind);
    try (var postgres = new LocalPostgres()) {
      if (kinds.contains("soak")) {
        new WindowBenchmark(new Inbox(postgres, 1_000_000))
            .soak(sizes.isEmpty() ? 60 : sizes.getFirst());
        return;
      }
      if (wanted.test("launch")) {
        new LaunchBenchmark(postgres).run();
      }
      for (int size : sizes.isEmpty() ? List.of(1_000, 1_000_000) : sizes) {
        reading(postgres, size, wanted);
      }
      for (int size : sizes.isEmpty() ? List.of(1_000, 100_000) : sizes) {
        moving(postgres, size, wanted);
      }
    }
  }

  private static void reading(LocalPostgres postgres, int size, Predicate<String> wanted)
      throws IOException {
    if (wanted.test("table") || wanted.test("window")) {
      var inbox = new Inbox(postgres, size);
      if (wanted.test("table")) {
        new TableBenchmark(inbox).run();
      }
      if (wanted.test("window")) {
        new WindowBenchmark(inbox).run();
      }
    }
    if (wanted.test("log")) {
      new AuditBenchmark(postgres, size).run();
    }
    if (wanted.test("topic")) {
      try (var topic = new TopicBenchmark(postgres, size)) {
        topic.run();
      }
    }
  }

  private static void moving(LocalPostgres postgres, int size, Predicate<String> wanted)
      throws IOException {
    if (wanted.test("stream")) {
      new StreamBenchmark(postgres, size).run();
    }
    if (wanted.test("queue")) {
      new QueueBenchmark(postgres, Math.max(100, size / 20)).run();
    }
    if (wanted.test("run")) {
      new RunBenchmark(postgres, size).run();
    }
  }
}
