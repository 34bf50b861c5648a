package io.triplesink.graph.internal.table;

import java.util.List;
import java.util.Optional;

/** How to give each triple once, from a table in which its claims need not follow one another. */
public interface RepeatedTriples {
  /** What the rows of one triple have in common. */
  Object identity(TableRow row);

  /** What a row shares with the neighbours among which it may be repeated. */
  List<Object> group(TableRow row);

  /**
   * Where to find the first claim of a row's triple, unless that can only be the row itself.
   *
   * @param seen whether the rows of its group before it are known not to be that claim
   */
  Optional<Select> first(TableRow row, boolean seen);

  /** Whether two rows, of any tables, are one claim's. */
  boolean areOneClaim(TableRow row, TableRow other);
}
