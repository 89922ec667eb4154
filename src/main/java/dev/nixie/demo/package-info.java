/// An embedded PostgreSQL, a made-up incident in it, and a small simulated payments service.
@NullMarked
package dev.nixie.demo;

import org.jspecify.annotations.NullMarked;
