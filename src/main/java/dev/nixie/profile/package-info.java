/// Profile files: which connections and sources there are. A profile holds no secret.
@NullMarked
package dev.nixie.profile;

import org.jspecify.annotations.NullMarked;
