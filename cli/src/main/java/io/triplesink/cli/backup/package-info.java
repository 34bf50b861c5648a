/** The files of an export: writing them, checking them, and restoring a keyspace from them. */
@NullMarked
package io.triplesink.cli.backup;

import org.jspecify.annotations.NullMarked;
