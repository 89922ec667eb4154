/// Immutable values that every other package shares. JDK only.
@NullMarked
package dev.nixie.letter;

import org.jspecify.annotations.NullMarked;
