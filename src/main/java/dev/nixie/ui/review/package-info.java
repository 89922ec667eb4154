/// The Review tab, and the open incident in the header.
@NullMarked
package dev.nixie.ui.review;

import org.jspecify.annotations.NullMarked;
