/// Plans actions and carries them out. The only caller of a source's write methods.
@NullMarked
package dev.nixie.recovery;

import org.jspecify.annotations.NullMarked;
