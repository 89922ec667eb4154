/// What every kind of connection asks for a password.
@NullMarked
package dev.nixie.secret;

import org.jspecify.annotations.NullMarked;
