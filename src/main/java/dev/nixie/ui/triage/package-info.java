/// The Triage tab: reasons by class, the letters, and the inspector.
@NullMarked
package dev.nixie.ui.triage;

import org.jspecify.annotations.NullMarked;
