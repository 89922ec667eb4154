package dev.nixie.source.redis;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.problem.Problem;
import dev.nixie.secret.Passwords;
import dev.nixie.settings.Setting;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.SslVerifyMode;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/// One database of one Redis server. It connects on first use, and again after an outage. Nothing
/// is ever sent a second time.
public final class RedisServer implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 8_000;
  private static final String FORM =
      "write it as redis://HOST:6379, or as rediss://USER@HOST:6379/0 for TLS.";

  private final String name;
  private final URI url;
  private final @Nullable Path authority;
  private final @Nullable String usualPassword;
  private final Passwords passwords;
  private volatile @Nullable ConnectionPool pool;
  private boolean closed;

  public RedisServer(
      String name, Setting connection, Map<String, String> environment, Passwords passwords) {
    Setting address = connection.only("redis", "ca").get("redis");
    try {
      this.url = new URI(address.text().strip());
    } catch (URISyntaxException e) {
      throw address.problem(FORM);
    }
    if (requireNonNullElse(url.getUserInfo(), "").contains(":")) {
      throw address.problem(
          "a profile holds no password. Take it out, and type it when asked or set REDISCLI_AUTH.");
    } else if (url.getHost() == null
        || url.getQuery() != null
        || !String.valueOf(url.getScheme()).matches("(?i)rediss?")
        || !url.getPath().matches("(/\\d{0,4})?")) {
      throw address.problem(FORM);
    } else if (connection.get("ca").isPresent() && !isTls()) {
      throw connection
          .get("ca")
          .problem("a certificate is checked only over TLS. Begin the address with rediss://.");
    }
    this.name = name;
    this.authority = connection.get("ca").isPresent() ? connection.get("ca").file() : null;
    this.usualPassword = environment.get("REDISCLI_AUTH");
    this.passwords = passwords;
  }

  /// Whom a password is for.
  public String account() {
    return requireNonNullElse(url.getUserInfo(), "default") + "@" + address();
  }

  /// `Redis 7.2.4 at HOST:PORT`. Throws a [Problem] where it does not answer.
  public String title() {
    return "Redis " + version() + " at " + address();
  }

  /// The streams whose keys match a Redis glob. It walks the whole keyspace, a little at a time.
  public SortedSet<String> streams(String glob) {
    var keys = new TreeSet<String>();
    String cursor = "0";
    do {
      List<Reply> page =
          call(Protocol.Command.SCAN, cursor, "MATCH", glob, "COUNT", "2000", "TYPE", "stream")
              .list();
      cursor = page.getFirst().text();
      page.getLast().list().forEach(key -> keys.add(key.text()));
    } while (!cursor.equals("0"));
    return keys;
  }

  public long length(String key) {
    return call(Protocol.Command.XLEN, key).number();
  }

  String name() {
    return name;
  }

  int database() {
    return url.getPath().length() < 2 ? 0 : Integer.parseInt(url.getPath().substring(1));
  }

  String version() {
    return call(Protocol.Command.HELLO).named("version").text();
  }

  /// Throws a [Problem] for an error, also one that is the reply.
  Reply call(Protocol.Command command, String... arguments) {
    Reply reply = calls(List.of(request(command, arguments))).getFirst();
    if (reply.error().isPresent()) {
      throw explain(reply.error().get());
    }
    return reply;
  }

  /// All in one round trip. An error in a reply is left for the caller.
  List<Reply> calls(List<CommandArguments> requests) {
    if (requests.isEmpty()) {
      return List.of();
    }
    try (Connection connection = pool().getResource()) {
      requests.forEach(connection::sendCommand);
      return connection.getMany(requests.size()).stream().map(Reply::new).toList();
    } catch (JedisException e) {
      // What broke one connection has most likely broken the idle ones too.
      Optional.ofNullable(pool).ifPresent(ConnectionPool::clear);
      throw explain(e);
    }
  }

  static CommandArguments request(Protocol.Command command, String... arguments) {
    return new CommandArguments(command).addObjects((Object[]) arguments);
  }

  Problem explain(JedisException e) {
    String where = name + " (" + address() + ")";
    return new Problem(
        isLogin(e)
            ? "The password for "
                + account()
                + " is wrong or missing. Put it in REDISCLI_AUTH, or type it when asked."
            : e instanceof JedisRedirectionException
                ? where + " is a node of a Redis Cluster, which Nixie does not support."
                : e instanceof JedisDataException
                    ? where + " refused: " + e.getMessage()
                    : "Cannot reach " + where + ": " + cause(e).getMessage(),
        e);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (pool != null) {
      pool.close();
    }
  }

  /// Jedis keeps why it could not connect among the suppressed.
  private static Throwable cause(Throwable failure) {
    return failure.getCause() != null
        ? cause(failure.getCause())
        : failure.getSuppressed().length > 0 ? cause(failure.getSuppressed()[0]) : failure;
  }

  private static boolean isLogin(RuntimeException e) {
    return String.valueOf(e.getMessage()).matches("(?s)(NOAUTH|WRONGPASS).*");
  }

  private boolean isTls() {
    return url.getScheme().equalsIgnoreCase("rediss");
  }

  private String address() {
    return url.getHost() + ":" + port();
  }

  private int port() {
    return url.getPort() < 0 ? Protocol.DEFAULT_PORT : url.getPort();
  }

  private synchronized ConnectionPool pool() {
    if (closed) {
      throw new Problem(name + " is closed.");
    } else if (pool == null) {
      pool =
          passwords.logIn(
              account(),
              password -> open(password == null ? usualPassword : password),
              RedisServer::isLogin);
    }
    return pool;
  }

  private ConnectionPool open(@Nullable String password) {
    var config =
        DefaultJedisClientConfig.builder()
            .resp2()
            .timeoutMillis(TIMEOUT_MILLIS)
            .database(database())
            .clientSetInfoConfig(ClientSetInfoConfig.DISABLED);
    if (password != null || url.getUserInfo() != null) {
      config.user(url.getUserInfo()).password(requireNonNullElse(password, ""));
    }
    if (isTls()) {
      config.sslOptions(tls());
    }
    var limits = new ConnectionPoolConfig();
    limits.setJmxEnabled(false);
    var opened = new ConnectionPool(new HostAndPort(url.getHost(), port()), config.build(), limits);
    try (Connection connection = opened.getResource()) {
      connection.ping();
      return opened;
    } catch (JedisException e) {
      opened.close();
      throw e;
    }
  }

  /// The certificate and its host name are always checked.
  private SslOptions tls() {
    SslOptions.Builder options = SslOptions.builder().sslVerifyMode(SslVerifyMode.FULL);
    if (authority == null) {
      return options.build();
    }
    try (InputStream in = Files.newInputStream(authority)) {
      KeyStore trusted = KeyStore.getInstance("JKS");
      trusted.load(null, null);
      for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("ca" + trusted.size(), one);
      }
      var stored = new ByteArrayOutputStream();
      trusted.store(stored, new char[0]);
      return options
          .trustStoreType("JKS")
          .truststore(() -> new ByteArrayInputStream(stored.toByteArray()), null)
          .build();
    } catch (IOException | GeneralSecurityException e) {
      throw new Problem(authority + " is not a PEM file of certificates.", e);
    }
  }
}
