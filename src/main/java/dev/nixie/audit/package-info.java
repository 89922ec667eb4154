/// The `nixie` schema: an append-only, SHA-256 chained log that all operators share. The format is
/// in `docs/audit.md`.
@NullMarked
package dev.nixie.audit;

import org.jspecify.annotations.NullMarked;
