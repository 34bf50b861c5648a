package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column outside the key that may hold 4 MiB, though in most rows it holds little or nothing. A
 * node loads it for every row within a read's limit, even if only keys or stamps are selected.
 */
public interface LongCells {
  /** What the column holds in a row that is not long: up to 64 KiB that sort before any digit. */
  Filter SHORT = new Filter.Between("", "0");

  Filter LONG = new Filter.Between("0", null);

  String column();

  /** Whether a row's key shows that it is long. */
  boolean isLong(TableRow row);

  /** Whether a select's keys leave it open that a cell is over 64 KiB. */
  boolean mayBeIn(Select select);

  /** Selects that find a row if a collection, or with null any, has a cell of over 64 KiB. */
  List<Select> index(@Nullable String collection);
}
