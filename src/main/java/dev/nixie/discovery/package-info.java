/// What a server offers, before there is a profile for it.
@NullMarked
package dev.nixie.discovery;

import org.jspecify.annotations.NullMarked;
