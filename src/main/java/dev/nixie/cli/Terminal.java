package dev.nixie.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.letter.Bytes;
import dev.nixie.wording.Words;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Standard output and error, and the person at the keyboard if there is one. Whatever it prints is
/// made harmless first, since much of it comes from letters.
public final class Terminal {

  private static final String WIPE = "\r\033[K";

  private final PrintStream out;
  private final PrintStream err;
  private final @Nullable BufferedReader keyboard;
  private boolean statusShown;

  /// @param keyboard null where there is no terminal to ask
  public Terminal(OutputStream out, OutputStream err, @Nullable Reader keyboard) {
    this.out = new PrintStream(new BufferedOutputStream(out, 1 << 16), false, UTF_8);
    this.err = new PrintStream(err, true, UTF_8);
    this.keyboard = keyboard == null ? null : new BufferedReader(keyboard);
  }

  @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
  public static Terminal system() {
    var console = System.console();
    return new Terminal(
        new FileOutputStream(FileDescriptor.out),
        System.err,
        console != null && console.isTerminal() ? console.reader() : null);
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  void print(String line) {
    wipe();
    out.writeBytes((Words.visible(line) + '\n').getBytes(UTF_8));
  }

  void print(JsonNode line) {
    print(line.toString());
  }

  void printLines(String text) {
    text.lines().forEach(this::print);
  }

  /// Exactly these bytes, unless they would reach a terminal.
  void printRaw(Bytes bytes) {
    if (keyboard != null) {
      printLines(bytes.text());
    } else {
      out.writeBytes(bytes.toArray());
    }
  }

  /// On standard error.
  void note(String line) {
    wipe();
    out.flush();
    err.println(Words.visible(line));
  }

  /// On standard error. On a terminal it stands in one line, which whatever comes next replaces.
  void status(String line) {
    if (keyboard == null) {
      note(line);
      return;
    }
    out.flush();
    // Wrapping is off while it is written, since only its last line could be wiped.
    err.print(WIPE + "\033[?7l" + Words.visible(line) + "\033[?7h");
    err.flush();
    statusShown = true;
  }

  private void wipe() {
    if (statusShown) {
      err.print(WIPE);
      err.flush();
      statusShown = false;
    }
  }

  boolean canAsk() {
    return keyboard != null;
  }

  /// False where nobody can be asked.
  boolean confirms() {
    return canAsk() && ask("Go ahead? [y/N] ").matches("(?i)y(es)?");
  }

  void sayUnconfirmed() {
    note("Nothing was changed." + (canAsk() ? "" : " Add --yes to go ahead."));
  }

  String ask(String question) {
    wipe();
    out.flush();
    err.print(Words.visible(question));
    err.flush();
    try {
      return requireNonNullElse(requireNonNull(keyboard).readLine(), "").strip();
    } catch (IOException e) {
      return "";
    }
  }

  /// Without echo. Empty where nobody can be asked.
  @SuppressWarnings("SystemConsoleNull")
  Optional<String> askSecret(String question) {
    var console = System.console();
    char[] typed =
        keyboard == null || console == null
            ? null
            : console.readPassword("%s", Words.visible(question));
    return Optional.ofNullable(typed).map(String::new).filter(text -> !text.isEmpty());
  }

  void flush() {
    out.flush();
  }

  PrintWriter outWriter() {
    return new PrintWriter(out, true, UTF_8);
  }
}
