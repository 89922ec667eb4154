package dev.nixie.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.SocketFactory;
import org.apache.commons.io.input.ProxyInputStream;

/// Reaches a database through `ssh -W`, with the user's own configuration. No port is left open,
/// and ssh ends with its input, so none outlives a killed Nixie. The driver still sees the real
/// host name, and verifies TLS against that.
public final class SshSockets extends SocketFactory {
  /// What ssh said when it gave up.
  static final class Failure extends IOException {
    private static final long serialVersionUID = 1L;

    Failure(String said) {
      super(said);
    }
  }

  private final List<String> command;

  /// The driver calls this.
  ///
  /// @param route the program, the bastion and `HOST:PORT`, a line each
  public SshSockets(String route) {
    List<String> parts = route.lines().toList();
    command =
        List.of(
            parts.get(0),
            "-o",
            "BatchMode=yes",
            "-o",
            "ConnectTimeout=10",
            "-o",
            "ServerAliveInterval=15",
            "-W",
            parts.get(2),
            "--",
            parts.get(1));
  }

  /// The driver needs a real socket, for its timeouts and for TLS, so a pair on loopback stands
  /// between.
  @Override
  public Socket createSocket() throws IOException {
    Process ssh;
    try {
      ssh = new ProcessBuilder(command).start();
    } catch (IOException e) {
      throw new Failure(command.getFirst() + " could not be started. Install an OpenSSH client.");
    }
    Socket near = new Near(ssh);
    try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      near.connect(listener.getLocalSocketAddress());
      Socket far = listener.accept();
      if (far.getPort() != near.getLocalPort()) {
        far.close();
        throw new IOException("Another program took the tunnel's port");
      }
      far.setTcpNoDelay(true);
      pump(far.getInputStream(), ssh.getOutputStream(), ssh::destroy);
      pump(ssh.getInputStream(), far.getOutputStream(), () -> {});
      return near;
    } catch (IOException e) {
      ssh.destroy();
      near.close();
      throw e;
    }
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return createSocket();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress from, int fromPort)
      throws IOException {
    return createSocket();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return createSocket();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort)
      throws IOException {
    return createSocket();
  }

  private static void pump(InputStream from, OutputStream to, Runnable then) {
    Thread.ofPlatform()
        .name("nixie-ssh")
        .daemon()
        .start(() -> {
          byte[] buffer = new byte[1 << 16];
          try (to) {
            for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
              to.write(buffer, 0, length);
              to.flush();
            }
          } catch (IOException ended) {
            // The driver sees its end close.
          }
          then.run();
        });
  }

  /// The driver's end, which says why ssh closed the other.
  private static final class Near extends Socket {
    private final Process ssh;
    private final CompletableFuture<String> complaint;

    Near(Process ssh) {
      this.ssh = ssh;
      this.complaint =
          CompletableFuture.supplyAsync(
              () ->
                  ssh.errorReader(UTF_8)
                      .lines()
                      .filter(line -> !line.isBlank())
                      .limit(50)
                      .collect(joining(" ")),
              Thread::startVirtualThread);
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return new ProxyInputStream(super.getInputStream()) {
        @Override
        protected void afterRead(int length) throws IOException {
          if (length < 0) {
            handleIOException(new EOFException());
          }
        }

        @Override
        protected void handleIOException(IOException e) throws IOException {
          String said =
              e instanceof SocketTimeoutException || (ssh.isAlive() && !(e instanceof EOFException))
                  ? ""
                  : complaint
                      .copy()
                      .completeOnTimeout("", 1, TimeUnit.SECONDS)
                      .exceptionally(_ -> "")
                      .join();
          throw said.isEmpty() ? e : new Failure(said);
        }
      };
    }
  }
}
