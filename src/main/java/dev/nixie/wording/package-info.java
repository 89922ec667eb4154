/// How counts, times and untrusted text are written for people, the same everywhere.
@NullMarked
package dev.nixie.wording;

import org.jspecify.annotations.NullMarked;
