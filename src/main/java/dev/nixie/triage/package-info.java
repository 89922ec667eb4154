/// Reasons, classes, states, selections, and the one in-memory index that answers every view.
@NullMarked
package dev.nixie.triage;

import org.jspecify.annotations.NullMarked;
