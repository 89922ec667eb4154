/// The use cases that both the window and the command line call.
@NullMarked
package dev.nixie.console;

import org.jspecify.annotations.NullMarked;
