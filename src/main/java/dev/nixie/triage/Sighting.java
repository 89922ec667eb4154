package dev.nixie.triage;

import dev.nixie.audit.Trail;
import dev.nixie.source.Proof;
import org.jspecify.annotations.Nullable;

/// An outcome of a revive that the log does not have yet.
///
/// @param row as it was when the source gave the proof
/// @param successor the same letter, where it died again under another id
public record Sighting(Row row, Trail trail, Proof proof, @Nullable Row successor) {}
