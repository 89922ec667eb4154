/// The window's frame. Only this package and those under it import JavaFX.
@NullMarked
package dev.nixie.ui;

import org.jspecify.annotations.NullMarked;
