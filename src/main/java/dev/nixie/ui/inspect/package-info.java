/// The inspector: one letter in full, its editor and its actions.
@NullMarked
package dev.nixie.ui.inspect;

import org.jspecify.annotations.NullMarked;
