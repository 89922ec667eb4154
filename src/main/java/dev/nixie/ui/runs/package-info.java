/// The Runs tab, and the runs and autopilots that this window holds.
@NullMarked
package dev.nixie.ui.runs;

import org.jspecify.annotations.NullMarked;
