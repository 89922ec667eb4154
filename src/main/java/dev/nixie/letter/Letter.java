package dev.nixie.letter;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One dead row, record or message.
///
/// @param version what the write guard compares: it changes whenever the letter does
/// @param contents null in a scan that reads no payloads
public record Letter(String id, String version, Facts facts, @Nullable Contents contents) {
  /// The largest payload that is read or sent.
  public static final int MAX_PAYLOAD = 100 << 20;

  /// The heavy part of a letter.
  ///
  /// @param payload null where the source holds none
  /// @param checks what the source says about acting on it; a scan leaves these out
  /// @param details what else the source shows of it, by label
  /// @param closed whether the source holds it as closed, and not as dead
  public record Contents(
      @Nullable Bytes payload,
      String error,
      List<Check> checks,
      boolean closed,
      Envelope envelope,
      Map<String, String> details) {}

  public @Nullable Bytes payload() {
    return contents == null ? null : contents.payload();
  }

  public List<Check> checks() {
    return contents == null ? List.of() : contents.checks();
  }

  public Envelope envelope() {
    return contents == null ? Envelope.NONE : contents.envelope();
  }

  public Letter withPayload(Bytes payload) {
    Contents was = requireNonNull(contents);
    return new Letter(
        id,
        version,
        facts,
        new Contents(payload, was.error, was.checks, was.closed, was.envelope, was.details));
  }

  public Letter withAmount(String amount) {
    return new Letter(id, version, facts.withAmount(amount), contents);
  }

  public Letter withCheck(Check check) {
    Contents was = requireNonNull(contents);
    List<Check> checks = Stream.concat(was.checks.stream(), Stream.of(check)).toList();
    return new Letter(
        id,
        version,
        facts,
        new Contents(was.payload, was.error, checks, was.closed, was.envelope, was.details));
  }

  /// What people call it.
  public String title() {
    return facts.key().isEmpty() ? id : Mask.USUAL.text(facts.key());
  }
}
