/// The entry point, and the wiring of profiles to adapters.
@NullMarked
package dev.nixie.app;

import org.jspecify.annotations.NullMarked;
