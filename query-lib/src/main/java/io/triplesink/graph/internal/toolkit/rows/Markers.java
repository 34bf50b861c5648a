package io.triplesink.graph.internal.toolkit.rows;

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

  /** The place after all the claims of a row's triple if they lie together, and else its own. */
  default List<String> placeOfTriple(TableRow row) {
    return order(row);
  }

  static IllegalArgumentException foreignPosition() {
    return new IllegalArgumentException("the cursor is not one that a lookup returned");
  }

  /** Whether a row is in its home partition. One that is not is reached through its markers. */
  default boolean isHome(TableRow row) {
    return true;
  }

  /** What lies behind a row, in order, if it is a marker. */
  default Optional<Stream<Select>> behind(TableRow row) {
    return Optional.empty();
  }

  /** The marker that a home select would meet first, if there is just one select behind it. */
  default Optional<TableRow> onlyMarker(Select home) {
    return Optional.empty();
  }

  /** Whether a marker is given too, before the rows behind it. */
  default boolean areGiven() {
    return false;
  }

  /** What a select gives after one of its own rows. */
  Stream<Select> past(Select select, TableRow row);

  /** Whether two neighbours have the same first key, past which a select goes on in one read. */
  default boolean shareFirstKey(TableRow a, TableRow b) {
    return true;
  }

  /** What a select gives after one of its rows that is the last with its first key. */
  default Stream<Select> pastFirstKey(Select select, TableRow row) {
    return past(select, row);
  }

  /** What a select gives after a place in the order, and the markers that stand over that place. */
  Stream<Select> resume(Select select, List<String> order, boolean home);

  /** The select for all of a row, if its key is not the whole of it. */
  default Optional<Select> rest(TableRow row) {
    return Optional.empty();
  }
}
