package io.triplesink.graph.internal.read;

import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.TableRow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How to read a table whose rows may have overflowed from their home partition into others, behind
 * marker rows. One triple can then be in several places.
 */
public interface Markers {
  /** Where a row stands among all, wherever it lies. A marker stands before the rows behind it. */
  List<String> order(TableRow row);

  /** Whether a row is in its home partition. One that is not is reached through its markers. */
  boolean isHome(TableRow row);

  /** What lies behind a row, in order, if it is a marker. */
  Optional<Stream<Select>> behind(TableRow row);

  /** What a select gives after one of its own rows. */
  Stream<Select> past(Select select, TableRow row);

  /** What a select gives after a place in the order, and the markers that stand over that place. */
  Stream<Select> resume(Select select, List<String> order, boolean home);

  /** The select for all of a row, if its key is not the whole of it. */
  Optional<Select> rest(TableRow row);
}
