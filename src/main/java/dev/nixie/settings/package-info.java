/// YAML settings that remember their file, line and key, so that every mistake can name them.
@NullMarked
package dev.nixie.settings;

import org.jspecify.annotations.NullMarked;
