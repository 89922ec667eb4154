/// The connection pool and the one re-entrant transaction that the audit log and a table share.
@NullMarked
package dev.nixie.db;

import org.jspecify.annotations.NullMarked;
