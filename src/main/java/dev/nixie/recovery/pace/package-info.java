/// Decides how many letters may go when, and when a run must halt. It writes nothing.
@NullMarked
package dev.nixie.recovery.pace;

import org.jspecify.annotations.NullMarked;
