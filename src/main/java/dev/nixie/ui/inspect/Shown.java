package dev.nixie.ui.inspect;

import static java.util.Objects.requireNonNull;

import dev.nixie.console.Inspection;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Header;
import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Decoded;
import dev.nixie.payload.PayloadText;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Verdict;
import dev.nixie.wording.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A letter with everything that the inspector shows of it, worked out off the FX thread.
///
/// @param hex the same payload as bytes
/// @param verdicts what each action would come to; a fix is judged by its edit instead
record Shown(
    LetterRef ref,
    Inspection inspection,
    Decoded decoded,
    Highlight payload,
    boolean cut,
    String hex,
    List<HeadersPane.Line> headers,
    Map<Action, Verdict> verdicts,
    boolean hidesPayload,
    boolean hidesAny) {
  private static final int MAX_HEX = 100_000;

  static Shown of(LetterRef ref, Inspection inspection) {
    Decoded decoded = inspection.decoded();
    PayloadText preview = PayloadText.preview(decoded.text());
    var verdicts = new EnumMap<Action, Verdict>(Action.class);
    for (Action action : Action.values()) {
      verdicts.put(action, inspection.judge(Request.of(action).withRef("", true)));
    }
    if (!preview.exact() && verdicts.get(Action.FIX) instanceof Verdict.Go) {
      String why =
          preview.cut()
              ? "It is too large to edit here."
              : "It has characters that this editor would change.";
      verdicts.put(Action.FIX, new Verdict.No(why + " Use `nixie fix`."));
    }
    Bytes bytes = inspection.payload();
    boolean plain =
        decoded.format() == Decoded.Format.HEX || decoded.format() == Decoded.Format.TEXT;
    return new Shown(
        ref,
        inspection,
        decoded,
        plain ? Highlight.plain(preview.text()) : Highlight.of(preview.text(), List.of()),
        preview.cut(),
        bytes == null ? "" : Words.clipped(PayloadText.format(inspection.hex().text()), MAX_HEX),
        HeadersPane.Line.of(inspection.headers()),
        verdicts,
        inspection.hidesPayload(),
        inspection.hidesPayload()
            || Stream.concat(
                    inspection.details().values().stream(),
                    inspection.headers().stream().map(Header::text))
                .anyMatch(text -> text.contains(Mask.DOTS)));
  }

  Verdict verdict(Action action) {
    return requireNonNull(verdicts.get(action));
  }
}
