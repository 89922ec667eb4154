package dev.nixie.source.redis;

import static java.util.Objects.requireNonNull;

import com.ethlo.time.ITU;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Errors;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Original;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes letters of a stream's entries.
record StreamLetters(StreamSpec spec) {
  private static final int MAX_NAME = 200;

  /// An entry as a letter carries it.
  record Kept(StreamEntry entry, String twin) implements Original {
    static StreamEntry in(Letter letter) {
      return ((Kept) requireNonNull(letter.envelope().original())).entry();
    }

    @Override
    public Bytes sealed() {
      return entry.sealed();
    }
  }

  Letter brief(StreamEntry entry) {
    return new Letter(entry.id(), entry.checksum(), facts(entry, spec.layout().read(entry)), null);
  }

  /// @param router null where it need not be known where a revive would go
  /// @param details what else to show of it
  Letter whole(
      StreamEntry entry,
      @Nullable StreamRouter router,
      boolean closed,
      Map<String, String> details) {
    Map<Layout.Part, byte[]> said = spec.layout().read(entry);
    Facts facts = facts(entry, said);
    String origin = Layout.text(said, Layout.Part.SOURCE);
    StreamRouter.Route route =
        router == null ? new StreamRouter.Route("", List.of(), List.of()) : router.route(origin);
    var checks = new ArrayList<>(route.checks());
    if (facts.attempts() == 1) {
      checks.add(Check.fine("One attempt means that it was never retried"));
    }
    if (router != null && spec.layout().revived(entry, null).isEmpty()) {
      checks.add(Check.refusingSends("It has no field but those of its failure."));
    }
    String sourceId = Layout.text(said, Layout.Part.SOURCE_ID);
    var envelope =
        new Envelope(
            null,
            spec.layout().headers(entry),
            route.key(),
            -1,
            route.readers(),
            () -> spec.layout().mark(entry),
            new Kept(
                entry,
                sourceId.isEmpty()
                    ? ""
                    : Words.clipped(route.key() + " " + sourceId, 2 * MAX_NAME)));
    return new Letter(
        entry.id(),
        entry.checksum(),
        facts,
        new Letter.Contents(
            Bytes.orNull(said.get(Layout.Part.PAYLOAD)),
            Layout.text(said, Layout.Part.REASON),
            checks,
            closed,
            envelope,
            details));
  }

  private Facts facts(StreamEntry entry, Map<Layout.Part, byte[]> said) {
    Bytes payload = Bytes.orNull(said.get(Layout.Part.PAYLOAD));
    String recipient = name(said, Layout.Part.RECIPIENT);
    return new Facts(
        name(said, Layout.Part.KEY),
        Errors.reasonIn(Layout.text(said, Layout.Part.REASON)),
        Math.clamp(
            Words.wholeNumber(Layout.text(said, Layout.Part.ATTEMPTS)), 0, Integer.MAX_VALUE),
        time(Layout.text(said, Layout.Part.TIME), entry),
        name(said, Layout.Part.KIND),
        recipient.isEmpty() ? spec.noRecipient() : recipient,
        spec.rules().amountIn(payload));
  }

  private static String name(Map<Layout.Part, byte[]> said, Layout.Part part) {
    return Words.clipped(Layout.text(said, part), MAX_NAME);
  }

  /// An RFC 3339 time or epoch milliseconds. Otherwise it is when the entry was added.
  private static @Nullable Instant time(String text, StreamEntry entry) {
    long millis = Words.wholeNumber(text);
    try {
      millis =
          millis >= 0 || text.isEmpty()
              ? millis
              : ITU.parseDateTime(text).toInstant().toEpochMilli();
    } catch (DateTimeException unreadable) {
      millis = -1;
    }
    millis = millis < 0 ? EntryId.of(entry.id()).millis() : millis;
    return millis < 0 || millis > Times.LAST_MILLIS ? null : Instant.ofEpochMilli(millis);
  }
}
