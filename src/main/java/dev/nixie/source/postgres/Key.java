package dev.nixie.source.postgres;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// The columns that identify a row. The id of a row with several is their texts joined by `/`, in
/// which `%` and `/` are written `%25` and `%2F`.
record Key(List<Column> columns) {
  /// The row's id, over `t`.
  String id() {
    return columns.size() == 1
        ? "t." + columns.getFirst().quoted()
        : columns.stream()
            .map(one ->
                "replace(replace(t.%s::text, '%%', '%%25'), '/', '%%2F')".formatted(one.quoted()))
            .collect(joining(" || '/' || "));
  }

  /// A condition that takes one parameter: see [#possible].
  String isAny() {
    return columns.size() == 1
        ? "%s = any(?::text[]::%s[])".formatted(id(), columns.getFirst().type())
        : "(%s) in (select %s from unnest(?::text[]) wanted)"
            .formatted(names("t."), parts("wanted"));
  }

  /// A condition that the row has the id which this text expression holds.
  String is(String id) {
    return "(%s) = (%s)".formatted(names("t."), parts(id));
  }

  String names(String prefix) {
    return columns.stream().map(one -> prefix + one.quoted()).collect(joining(", "));
  }

  /// Leaves out text that no id of these types can have, which would fail the cast for all.
  String[] possible(Collection<String> ids) {
    List<Predicate<String>> tests = columns.stream().map(one -> spelling(one.type())).toList();
    return ids.stream()
        .filter(
            tests.size() == 1
                ? tests.getFirst()
                : id -> {
                  String[] parts = id.split("/", -1);
                  return parts.length == tests.size()
                      && IntStream.range(0, parts.length)
                          .allMatch(i -> tests.get(i).test(parts[i]));
                })
        .toArray(String[]::new);
  }

  static Predicate<String> spelling(String type) {
    return switch (type) {
      case "uuid" ->
          Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}").asMatchPredicate();
      case "smallint" -> integer(Short.SIZE);
      case "integer" -> integer(Integer.SIZE);
      case "bigint" -> integer(Long.SIZE);
      case "numeric" -> Pattern.compile("-?\\d+(\\.\\d+)?").asMatchPredicate();
      case "date", "timestamp with time zone", "timestamp without time zone" ->
          Pattern.compile("\\d{4}-\\d\\d-\\d\\d( [\\d:.+]+)?").asMatchPredicate();
      default -> text -> text.indexOf(0) < 0;
    };
  }

  private String parts(String id) {
    return columns.size() == 1
        ? id + "::" + columns.getFirst().type()
        : IntStream.range(0, columns.size())
            .mapToObj(i ->
                "replace(replace(split_part(%s, '/', %d), '%%2F', '/'), '%%25', '%%')::%s"
                    .formatted(id, i + 1, columns.get(i).type()))
            .collect(joining(", "));
  }

  private static Predicate<String> integer(int bits) {
    Predicate<String> digits = Pattern.compile("-?\\d{1,19}").asMatchPredicate();
    return digits.and(text -> new BigInteger(text).bitLength() < bits);
  }
}
