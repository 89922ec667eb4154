package dev.nixie.triage;

import dev.nixie.payload.PayloadRules;
import dev.nixie.source.Source;

/// A source as a profile names it, with the rules for its letters.
public record Origin(String name, Source source, PayloadRules rules, Reasons reasons) {}
