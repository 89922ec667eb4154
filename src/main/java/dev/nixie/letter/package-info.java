/// Immutable values that every other package shares. They use no library.
@NullMarked
package dev.nixie.letter;

import org.jspecify.annotations.NullMarked;
