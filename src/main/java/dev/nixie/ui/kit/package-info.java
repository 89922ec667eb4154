/// The parts that every task in the window is built from.
@NullMarked
package dev.nixie.ui.kit;

import org.jspecify.annotations.NullMarked;
