/// The interface to a place where dead letters lie. Adapters move bytes and decide nothing.
@NullMarked
package dev.nixie.source;

import org.jspecify.annotations.NullMarked;
