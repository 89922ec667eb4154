package dev.nixie.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.db.Address;
import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.discovery.Proposal;
import dev.nixie.discovery.ServerKind;
import dev.nixie.discovery.Sketch;
import dev.nixie.discovery.Survey;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Mask;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.settings.Yaml;
import dev.nixie.source.Source;
import dev.nixie.source.postgres.ServerDoctor;
import dev.nixie.source.postgres.TableFinder;
import dev.nixie.source.postgres.TableSource;
import dev.nixie.source.redis.RedisServer;
import dev.nixie.wording.Words;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Connects to a server that has no profile yet, and looks at what it holds.
record Surveyor(Map<String, String> environment, Secrets secrets) {
  /// A count stops after this, and is then a lower bound.
  private static final Duration COUNTING = Duration.ofSeconds(2);

  private static final int MAX_SUSPECTS = 200;
  private static final int PREVIEWED = 5;

  /// @param options of which only those count that suit the kind of server
  Survey survey(String pasted, Map<String, String> options, String password) {
    String address = pasted.strip();
    ServerKind kind = ServerKind.at(address);
    var keys = new TreeMap<>(options);
    keys.values().removeIf(String::isBlank);
    keys.keySet().retainAll(List.of(kind.option()));
    keys.replaceAll((key, value) ->
        !List.of("properties", "ca").contains(key) || value.startsWith("~")
            ? value
            : Path.of(value).toAbsolutePath().toString());
    return plainly(() ->
        switch (kind) {
          case POSTGRES -> database(address, keys, password);
          case KAFKA -> broker(address, keys);
          case SQS -> BusSurveys.queues(address, keys);
          case REDIS -> redis(address, keys, password);
        });
  }

  private Survey database(String address, Map<String, String> keys, String password) {
    Address.Pasted pasted = Address.Pasted.of(address);
    keys.put("postgres", pasted.url());
    try (Database database = database(keys)) {
      offer(database.address().account(), password, pasted.password());
      return tables(keys, database);
    }
  }

  private static Survey broker(String address, Map<String, String> keys) {
    if (address.matches("(?s).*(@|=|://.*/).*") || address.isBlank()) {
      throw new Problem(
          "Paste a PostgreSQL URL, as in postgresql://USER@HOST:5432/DATABASE, a Kafka broker, as in HOST:9092, a Redis URL, or an SQS queue's URL or region.");
    }
    keys.put("kafka", address);
    return BusSurveys.topics(keys);
  }

  private Survey redis(String address, Map<String, String> keys, String password) {
    Matcher login = Pattern.compile("://([^:@/]*):(.*)@").matcher(address);
    boolean given = login.find();
    String inUrl =
        given
            ? URLDecoder.decode(
                login.group(2).replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8)
            : "";
    keys.put(
        "redis", given ? login.replaceFirst(login.group(1).isEmpty() ? "://" : "://$1@") : address);
    try (var server = new RedisServer("the server", setting(keys), environment, secrets)) {
      offer(server.account(), password, inUrl);
      return BusSurveys.streams(keys, server);
    }
  }

  private void offer(String account, String typed, String inUrl) {
    Stream.of(typed, inUrl)
        .filter(one -> !one.isEmpty())
        .findFirst()
        .ifPresent(one -> secrets.put(account, one));
  }

  Sketch sketch(Survey server, String table) {
    try (Database database = database(server.connection())) {
      return plainly(
          () -> new TableFinder(database).sketch(setting(Map.of("table", table)).get("table")));
    }
  }

  Survey.Preview preview(Survey server, Map<String, Object> keys) {
    return plainly(() -> {
      try (Database database = database(server.connection())) {
        TableSource source = source(database, keys);
        var first = new ArrayList<Letter>();
        return new Survey.Preview(count(source, first), first, source.statements());
      }
    });
  }

  private Survey tables(Map<String, String> keys, Database database) {
    String title = ServerDoctor.title(database);
    var finder = new TableFinder(database);
    SequencedMap<String, String> tables = finder.presets();
    var candidates = new ArrayList<Survey.Candidate>();
    tables.forEach((table, preset) -> {
      if (!preset.isEmpty()) {
        Map<String, Object> source = new TreeMap<>(Map.of("preset", preset, "table", table));
        candidates.add(new Survey.Candidate(table, preset, counted(database, source), source));
      }
    });
    finder.suspects().stream()
        .filter(table -> "".equals(tables.get(table)))
        .limit(MAX_SUSPECTS)
        .map(table -> Proposal.of(finder.sketch(table)))
        .filter(Proposal::isLikely)
        .forEach(guess ->
            candidates.add(
                new Survey.Candidate(
                    guess.sketch().table(),
                    "needs a mapping",
                    counted(database, guess.mapping()),
                    Map.of())));
    candidates.forEach(one -> tables.remove(one.name()));
    return new Survey(keys, title, candidates, List.copyOf(tables.keySet()));
  }

  private static String counted(Database database, Map<String, Object> keys) {
    try {
      return count(source(database, keys), new ArrayList<>());
    } catch (Problem e) {
      return e instanceof SqlProblem sql && sql.state().equals("42501")
          ? "no grant to read it"
          : "not counted";
    }
  }

  private static String count(Source source, List<Letter> first) {
    Instant end = Instant.now().plus(COUNTING);
    var count = new AtomicInteger();
    boolean all =
        source
            .scan(
                "",
                false,
                letter -> {
                  if (count.incrementAndGet() <= PREVIEWED) {
                    first.add(letter);
                  }
                  return Instant.now().isBefore(end);
                })
            .complete();
    return (all ? "" : "at least ") + Words.number(count.get()) + " dead";
  }

  private static TableSource source(Database database, Map<String, Object> keys) {
    var source = new HashMap<>(keys);
    source.put("connection", "it");
    Setting mapping =
        Profile.of(
                setting(
                    Map.of(
                        "connections",
                        Map.of("it", Map.of("postgres", "")),
                        "sources",
                        Map.of("it", source))),
                "")
            .sources()
            .getFirst()
            .mapping();
    return new TableSource(
        database, mapping, new PayloadRules(mapping.get("payload"), Map.of(), Mask.USUAL), true);
  }

  private Database database(Map<String, String> keys) {
    return Sources.database("the database", setting(keys), environment, secrets);
  }

  static Setting setting(Map<String, ?> keys) {
    return Yaml.parse("", Yaml.write(keys));
  }

  /// There is no file yet, so a line number would only puzzle.
  private static <T> T plainly(Supplier<T> work) {
    try {
      return work.get();
    } catch (Problem e) {
      throw new Problem(
          Words.capitalised(Problem.describe(e).replaceFirst("^, line \\d+(, key [^:]*)?: ", "")),
          e);
    }
  }
}
