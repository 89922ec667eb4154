package dev.nixie.source.sqs;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Errors;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Original;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/// Makes letters of a queue's messages. A message never changes, so all have the same version.
record QueueLetters(QueueSpec spec) {
  /// A message as a letter carries it.
  private record Kept(Parcel parcel, List<String> ahead) implements Original {
    @Override
    public Bytes sealed() {
      return parcel.sealed();
    }
  }

  Letter brief(Parcel parcel) {
    return new Letter(parcel.id(), "", facts(parcel), null);
  }

  Letter whole(Parcel parcel, QueueRouter.Route route, boolean closed, List<String> ahead) {
    List<Header> headers =
        parcel.attributes().entrySet().stream()
            .map(one ->
                new Header(
                    one.getKey(),
                    Parcel.bytes(one.getValue()),
                    Header.Reading.TEXT,
                    List.of(Parcel.REVIVED, Parcel.SOURCE).contains(one.getKey())))
            .toList();
    String receives = parcel.said("ApproximateReceiveCount");
    var contents =
        new Letter.Contents(
            Bytes.of(parcel.body()),
            error(parcel),
            route.checks(),
            closed,
            new Envelope(
                null, headers, route.queue(), -1, List.of(), parcel::mark, new Kept(parcel, ahead)),
            Map.of(
                "Receives",
                receives.isEmpty() ? "" : receives + ", counting each time that it was read here"));
    return new Letter(parcel.id(), "", facts(parcel), contents);
  }

  static Parcel in(Letter letter) {
    return ((Kept) requireNonNull(letter.envelope().original())).parcel();
  }

  /// Where a message came from, as far as it says.
  static String origin(Parcel parcel) {
    return parcel.movedFrom().isEmpty() ? parcel.notedSource() : parcel.movedFrom();
  }

  /// The count of receives says little of the attempts, as reading raises it. The key is the group,
  /// within which a run keeps the order.
  private Facts facts(Parcel parcel) {
    Bytes body = Bytes.of(parcel.body());
    String kind = Words.clipped(spec.rules().valueAt(body, spec.kind()), 100);
    String error = error(parcel);
    return new Facts(
        parcel.group(),
        error.isBlank() ? Words.dotted(origin(parcel), kind) : Errors.reasonIn(error),
        0,
        parcel.sentAt() == 0 ? null : Instant.ofEpochMilli(parcel.sentAt()),
        kind,
        origin(parcel),
        spec.rules().amountIn(body));
  }

  private String error(Parcel parcel) {
    return spec.errors().stream()
        .map(parcel::text)
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse("");
  }
}
