package dev.nixie.letter;

/// Names a letter: the profile's name for its source, and its id there.
public record LetterRef(String source, String id) {}
