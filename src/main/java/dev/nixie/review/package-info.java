/// Incidents, and what the log says about one. It reads the log alone.
@NullMarked
package dev.nixie.review;

import org.jspecify.annotations.NullMarked;
