/// Dead rows in a PostgreSQL table. A mapping is code and a letter is data: ids, versions and
/// payloads reach SQL only as bound arrays.
@NullMarked
package dev.nixie.source.postgres;

import org.jspecify.annotations.NullMarked;
