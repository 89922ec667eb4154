/// From the first start to an open profile: the welcome screen, connecting, mapping and the doctor.
@NullMarked
package dev.nixie.ui.setup;

import org.jspecify.annotations.NullMarked;
