/// Redis streams of dead letters.
@NullMarked
package dev.nixie.source.redis;

import org.jspecify.annotations.NullMarked;
