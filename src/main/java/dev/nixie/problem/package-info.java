/// The one shape of error that the window and the command line both show.
@NullMarked
package dev.nixie.problem;

import org.jspecify.annotations.NullMarked;
