/// The Audit tab, and setting the log up.
@NullMarked
package dev.nixie.ui.audit;

import org.jspecify.annotations.NullMarked;
