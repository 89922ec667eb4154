/// probectl's dead-letter topics, whose records have no headers.
@NullMarked
package dev.nixie.source.probectl;

import org.jspecify.annotations.NullMarked;
