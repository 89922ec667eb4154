package dev.nixie.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.demo.LocalKafka;
import dev.nixie.fixture.Programs;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.forward.AcceptAllForwardingFilter;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Real TLS, a real ssh client and server, and a real PgBouncer, all on loopback.
class RoutesTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void tlsIsVerifiedAgainstTheRootAndTheName() throws Exception {
    Path root = store.allowTls();
    String verified = store.url("ana") + "?sslmode=verify-full";
    String trusted = verified + "&sslrootcert=" + root;
    try {
      await()
          .untilAsserted(() ->
              assertThat(doctor(trusted.replace("127.0.0.1", "localhost"), "").succeeded().out())
                  .contains("over TLS"));
      assertThat(doctor(trusted, "").exited(1).out()).contains("verified TLS");
      assertThat(doctor(verified.replace("127.0.0.1", "localhost"), "").exited(1).out())
          .contains("verified TLS");
    } finally {
      store.configure("ssl = off");
    }
  }

  @Test
  void verifiedTlsIsTheDefaultOffLoopback() {
    assertThat(Address.parse("postgresql://db.example.com/x", Map.of()).properties())
        .containsEntry("sslmode", "verify-full");
    assertThat(Address.parse("postgresql://db.example.com/x?sslmode=require", Map.of()).weakness())
        .isPresent();
  }

  @Test
  void bastionIsReachedWithTheUsersOwnSshAndItsConfiguration() throws Exception {
    Programs.run(store.home, "ssh-keygen", "-q", "-t", "ecdsa", "-N", "", "-f", "key");
    try (SshServer bastion = SshServer.setUpDefaultServer()) {
      bastion.setHost("127.0.0.1");
      bastion.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
      bastion.setPublickeyAuthenticator((user, _, _) -> user.equals("ana"));
      bastion.setForwardingFilter(AcceptAllForwardingFilter.INSTANCE);
      bastion.start();
      Path config =
          store.file(
              "config",
              """
              Host jump
                HostName 127.0.0.1
                Port %d
                User ana
                IdentityFile %s/key
                UserKnownHostsFile %2$s/known
                StrictHostKeyChecking accept-new
                LogLevel ERROR
              """
                  .formatted(bastion.getPort(), store.home));
      Path ssh =
          store.file(
              "ssh", "#!/bin/sh\nexec " + Programs.find("ssh") + " -F " + config + " \"$@\"\n");
      assertThat(ssh.toFile().setExecutable(true)).isTrue();
      store.environment.put("NIXIE_SSH", ssh.toString());
      String id = store.dead("a", "STORE.FAILURE");

      run(store.url("ana"), ", ssh: jump", "settle", "--id", id, "--note", "n", "--yes")
          .succeeded();

      assertThat(store.status(id)).isEqualTo("applied");
      assertThat(doctor(store.url("ana"), ", ssh: eve@jump").exited(1).out())
          .contains("via eve@jump", "ssh said", "Permission denied");
      assertThat(doctor(store.url("ana"), ", ssh: -oProxyCommand=x").exited(1).err())
          .contains("write the bastion as");
      await().until(() -> bastion.getActiveSessions().isEmpty());
    }
  }

  @Test
  void wholeRunGoesThroughPgBouncerInTransactionMode(@TempDir Path folder) throws Exception {
    int port = LocalKafka.freePort();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path settings =
        Files.writeString(
            folder.resolve("pgbouncer.ini"),
            """
            [databases]
            * = host=127.0.0.1 port=%d
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = trust
            auth_file = %s
            pool_mode = transaction
            default_pool_size = 2
            server_round_robin = 1
            %s
            """
                .formatted(
                    URI.create(store.url("ana")).getPort(),
                    port,
                    Files.writeString(folder.resolve("users"), "\"ana\" \"\"\n"),
                    System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
    Process bouncer =
        new ProcessBuilder(Programs.find("pgbouncer"), settings.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      String url = "postgresql://ana@127.0.0.1:%d/%s".formatted(port, store.name);
      store.manyDead(1, 300);
      store.work(5);
      await().untilAsserted(() -> doctor(url, "").succeeded());

      run(url, "", "settle", "--id", "ibx_9", "--note", "n", "--yes").succeeded();
      run(url, "", "revive", "--all", "--yes").succeeded();

      await().until(() -> store.count("postings") == 299);
      run(url, "", "audit", "verify").succeeded();
    } finally {
      bouncer.destroyForcibly();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "postgresql://ana:p%40ss@db/x, postgresql://ana@db/x, p@ss",
    "postgres://ana:a:b@c/d+5%@db:5/x, postgres://ana@db:5/x, a:b@c/d+5%",
    "jdbc:postgresql://db/x?password=s&user=ana, jdbc:postgresql://db/x?user=ana, s",
    "postgresql://db:5432/x?user=ana&password=s, postgresql://db:5432/x?user=ana, s",
    "postgresql://db:5432/x?user=ana@corp, postgresql://db:5432/x?user=ana@corp, ''"
  })
  void passwordIsTakenOutOfAPastedUrl(String pasted, String url, String password) {
    assertThat(Address.Pasted.of(pasted).url()).isEqualTo(url);
    assertThat(Address.Pasted.of(pasted).password()).isEqualTo(password);
  }

  private Ran doctor(String url, String more) {
    return run(url, more, "doctor");
  }

  private Ran run(String url, String more, String... command) {
    Path profile =
        store.file(
            "route.yaml",
            "connections: { store: { postgres: \"%s\"%s } }\nsources: { inbox: { connection: store, preset: inbox } }"
                .formatted(url, more));
    return Ran.run(
        store.environment,
        null,
        Stream.concat(Stream.of(command), Stream.of("-p", profile.toString())).toList());
  }
}
