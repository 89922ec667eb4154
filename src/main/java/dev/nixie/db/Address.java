package dev.nixie.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.problem.Problem;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/// Where a PostgreSQL database is, and how to log in. The password comes from `PGPASSWORD`, or from
/// the password file, which the driver reads.
public final class Address {
  private static final Pattern URL =
      Pattern.compile(
          "(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[^/?]*)@)?(?<rest>.*)", Pattern.CASE_INSENSITIVE);
  private static final Pattern SECRET =
      Pattern.compile(
          "://[^/@]*:(?!\\d+/[^@]*\\?).*@|[?&](ssl)?password=", Pattern.CASE_INSENSITIVE);
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  /// Driver options can load classes and write files, and profiles are shared. These do neither.
  private static final Set<String> OPTIONS =
      Set.of("user", "ssl", "sslmode", "sslrootcert", "sslcert", "sslkey", "targetServerType");

  private final String url;
  private final Properties parsed;
  private final Properties properties = new Properties();
  private String bastion = "";

  private Address(String url, Properties parsed) {
    this.url = url;
    this.parsed = parsed;
  }

  /// A URL as it was pasted, in its two parts.
  ///
  /// @param password empty where it had none
  public record Pasted(String url, String password) {
    private static final Pattern IN_LOGIN =
        Pattern.compile("(?<=://)([^:/@]*):(?!\\d+/[^@]*\\?)(.*)(?=@)");
    private static final Pattern IN_QUERY = Pattern.compile("(?i)(?<=[?&])password=([^&]*)&?");

    public static Pasted of(String text) {
      Matcher query = IN_QUERY.matcher(text.strip());
      String password = query.find() ? query.group(1) : "";
      Matcher login = IN_LOGIN.matcher(query.replaceAll("").replaceFirst("[?&]$", ""));
      password = login.find() ? login.group(2) : password;
      return new Pasted(
          login.replaceFirst("$1"),
          URLDecoder.decode(
              password.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }

    /// Never the password.
    @Override
    public String toString() {
      return url;
    }
  }

  /// Throws a [Problem] that never quotes the URL.
  public static Address parse(String text, Map<String, String> environment) {
    if (SECRET.matcher(text).find()) {
      throw new Problem(
          "a profile must not hold a password. Put it in ~/.pgpass or in PGPASSWORD instead.");
    }
    Matcher parts = URL.matcher(text.strip());
    String url = parts.matches() ? "jdbc:postgresql://" + parts.group("rest") : "";
    Properties parsed = Driver.parseURL(url, null);
    if (parsed == null) {
      throw new Problem("write it as postgresql://USER@HOST:PORT/DATABASE.");
    }
    for (String option : parsed.stringPropertyNames()) {
      if (!option.startsWith("PG") && !option.equals("password") && !OPTIONS.contains(option)) {
        throw new Problem(
            "the URL option %s is not allowed. Use only %s."
                .formatted(option, String.join(", ", new TreeSet<>(OPTIONS))));
      }
    }
    var address = new Address(url, parsed);
    address.logIn(parts.group("user"), environment);
    address.secure(environment);
    return address;
  }

  /// The same database, reached through a bastion.
  ///
  /// @param program the ssh client
  public Address via(String bastion, String program) {
    String host = parsed.getProperty("PGHOST");
    if (!bastion.matches("\\w[\\w.@-]*|ssh://\\w[\\w.@:-]*")
        || !host.matches("\\w[\\w.-]*|\\[[\\p{XDigit}:]+]")) {
      throw new Problem(
          "write the bastion as HOST, USER@HOST or ssh://USER@HOST:PORT, and name one database host.");
    }
    var routed = new Address(url, parsed);
    routed.properties.putAll(properties);
    routed.properties.setProperty("socketFactory", SshSockets.class.getName());
    routed.properties.setProperty(
        "socketFactoryArg",
        String.join("\n", program, bastion, host + ":" + parsed.getProperty("PGPORT")));
    routed.bastion = bastion;
    return routed;
  }

  /// Why its traffic could be read or diverted, if it could.
  public Optional<String> weakness() {
    String mode = properties.getProperty("sslmode");
    return mode.equals("verify-full") || LOOPBACK.matcher(parsed.getProperty("PGHOST")).matches()
        ? Optional.empty()
        : Optional.of(
            "sslmode is " + mode + ", so nothing proves which server this is. Use verify-full.");
  }

  /// Tells its login from all others.
  public String account() {
    return user() + "@" + this;
  }

  private void logIn(@Nullable String userInUrl, Map<String, String> environment) {
    String user =
        userInUrl != null
            ? URLDecoder.decode(userInUrl.replace("+", "%2B"), UTF_8)
            : environment.getOrDefault("PGUSER", System.getProperty("user.name"));
    properties.setProperty("user", parsed.getProperty("user", user));
    String password = environment.get("PGPASSWORD");
    if (password != null) {
      properties.setProperty("password", password);
    }
  }

  /// Off loopback the default is TLS with a verified name, trusting what the JDK trusts.
  private void secure(Map<String, String> environment) {
    boolean local = LOOPBACK.matcher(parsed.getProperty("PGHOST")).matches();
    String fallback = local && !parsed.containsKey("ssl") ? "prefer" : "verify-full";
    String mode = parsed.getProperty("sslmode", environment.getOrDefault("PGSSLMODE", fallback));
    properties.setProperty("sslmode", mode);
    boolean ownFiles =
        parsed.containsKey("sslrootcert")
            || parsed.containsKey("sslcert")
            || Files.exists(Path.of(System.getProperty("user.home"), ".postgresql", "root.crt"));
    if (mode.startsWith("verify") && !ownFiles) {
      properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
  }

  String url() {
    return url;
  }

  Properties properties() {
    var copy = new Properties();
    copy.putAll(properties);
    return copy;
  }

  public String user() {
    return properties.getProperty("user");
  }

  /// `host:port/database`.
  @Override
  public String toString() {
    return "%s:%s/%s"
            .formatted(
                parsed.getProperty("PGHOST"),
                parsed.getProperty("PGPORT"),
                parsed.getProperty("PGDBNAME", user()))
        + (bastion.isEmpty() ? "" : " via " + bastion);
  }
}
