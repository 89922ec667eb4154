/// Previewing, confirming and running an action.
@NullMarked
package dev.nixie.ui.act;

import org.jspecify.annotations.NullMarked;
