/// Reads, formats, validates, edits and compares payloads, for every kind of source.
@NullMarked
package dev.nixie.payload;

import org.jspecify.annotations.NullMarked;
