package dev.nixie.bench;

import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/// Medians, and the table that they are printed in.
final class Figures {
  private Figures() {}

  static void heading(String title, String rival) {
    System.out.printf(
        "%n%s%n%n| Work | Nixie | %s | %s / Nixie |%n|---|--:|--:|--:|%n", title, rival, rival);
  }

  static void compare(String work, double nixie, double rival) {
    System.out.printf(
        "| %s | %s | %s | %.2f |%n", work, millis(nixie), millis(rival), rival / nixie);
  }

  /// Measures the two turn about, so that both meet the same load on the machine.
  static void compare(String work, int times, DoubleSupplier nixie, DoubleSupplier rival) {
    DoubleStream.Builder rivals = DoubleStream.builder();
    double own =
        median(
            times,
            () -> {
              rivals.add(rival.getAsDouble());
              return nixie.getAsDouble();
            });
    compare(work, own, median(rivals.build()));
  }

  /// Millions of letters take long enough for one measurement to do.
  static int repeats(int usual, int letters) {
    return letters > 2_000_000 ? 1 : usual;
  }

  /// The median of three, unless the first takes seconds.
  static double medianIfQuick(DoubleSupplier measure) {
    double first = measure.getAsDouble();
    return first > 3_000
        ? first
        : median(DoubleStream.of(first, measure.getAsDouble(), measure.getAsDouble()));
  }

  static double median(int times, DoubleSupplier measure) {
    return median(DoubleStream.generate(measure).limit(times));
  }

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted[sorted.length / 2];
  }

  private static String millis(double time) {
    return (time < 10 ? "%.1f ms" : "%,.0f ms").formatted(time);
  }
}
