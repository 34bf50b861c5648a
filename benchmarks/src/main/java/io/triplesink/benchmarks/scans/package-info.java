/** Reading a whole collection: beside DSBulk, and by the rows that it takes. */
@NullMarked
package io.triplesink.benchmarks.scans;

import org.jspecify.annotations.NullMarked;
