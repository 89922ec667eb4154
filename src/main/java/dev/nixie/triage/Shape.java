package dev.nixie.triage;

import dev.nixie.letter.Money;
import dev.nixie.letter.ReasonClass;
import org.jspecify.annotations.Nullable;

/// What many letters share, stored once. Views decide per shape, not per letter.
///
/// @param step the letter's amount is a whole number of these; null where it has none
/// @param amountPrefix what stands before the digits of its amount; null where the row must spell
///   it
/// @param folded whether `reason` stands for many rare ones, of which each row spells its own
record Shape(
    Origin origin,
    String reason,
    ReasonClass reasonClass,
    String kind,
    int attempts,
    @Nullable Money step,
    @Nullable String amountPrefix,
    boolean folded) {}
