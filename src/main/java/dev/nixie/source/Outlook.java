package dev.nixie.source;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What is happening to a source's letters apart from Nixie, at one moment.
///
/// @param stamp changes whenever `fate` does; empty while that says `DEAD` of every letter
/// @param fate of a letter that a scan has given, by id
/// @param deleted at most this many letters have been lost to retention
/// @param retention how long a letter is sure to be kept; null for ever, or unknown
/// @param notices what an operator should know about the source as a whole
public record Outlook(
    String stamp,
    Function<String, Proof.Fate> fate,
    long deleted,
    @Nullable Duration retention,
    List<String> notices) {
  public static final Outlook CALM = new Outlook("", _ -> Proof.Fate.DEAD, 0, null, List.of());
}
