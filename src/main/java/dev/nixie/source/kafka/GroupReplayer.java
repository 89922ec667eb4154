package dev.nixie.source.kafka;

import static java.util.stream.Collectors.toCollection;

import dev.nixie.source.Replayer;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// A consumer group that resends whatever lies beyond its offsets.
record GroupReplayer(Cluster cluster, String name, Supplier<Topic> topic) implements Replayer {
  @Override
  public Backlog backlog(Set<String> handled) {
    if (handled.isEmpty()) {
      return new Backlog(0, 0, "", "");
    }
    Topic now = topic.get();
    Offsets from = position(now);
    NavigableSet<Position> ahead =
        handled.stream()
            .flatMap(id -> Stream.ofNullable(Position.parse(id)))
            .filter(at -> !from.isPast(at))
            .collect(toCollection(TreeSet::new));
    Offsets to =
        Offsets.of(
            now.partitions(),
            partition -> firstOpen(now, new Position(partition, from.get(partition)), ahead));
    return new Backlog(
        ahead.size(),
        (int) ahead.stream().filter(to::isPast).count(),
        from.toString(),
        to.toString());
  }

  @Override
  public void advance(Backlog backlog) {
    Topic now = topic.get();
    cluster.groups().move(now, name, position(now), Offsets.parse(backlog.to()));
  }

  /// A new group starts at the oldest record.
  private Offsets position(Topic now) {
    return cluster.groups().position(now, name).combine(cluster.starts(now), Math::max);
  }

  /// A gap between two handled letters is read, as it may hold only markers.
  private long firstOpen(Topic now, Position start, NavigableSet<Position> handled) {
    int partition = start.partition();
    long next = start.offset();
    for (Position at : handled.subSet(start, new Position(partition + 1, 0))) {
      if (at.offset() > next
          && !cluster
              .records()
              .read(now, only(partition, next), only(partition, at.offset()), _ -> false)) {
        break;
      }
      next = at.offset() + 1;
    }
    return next;
  }

  private static Offsets only(int partition, long offset) {
    return Offsets.of(partition + 1, at -> at == partition ? offset : 0);
  }
}
