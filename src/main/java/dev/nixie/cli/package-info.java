/// The command line. It parses, calls the console and prints.
@NullMarked
package dev.nixie.cli;

import org.jspecify.annotations.NullMarked;
