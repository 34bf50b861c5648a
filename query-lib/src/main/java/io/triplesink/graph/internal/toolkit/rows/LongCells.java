package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column outside the key that may hold 4 MiB, though in most rows it holds empty text. A node
 * loads it for every row within a read's limit, even if only keys or stamps are selected.
 */
public interface LongCells {
  String column();

  /** Whether a row's key shows that the column is not empty. */
  boolean isLong(TableRow row);

  /** Whether a select's keys leave it open that a cell is over 64 KiB. */
  boolean mayBeIn(Select select);

  /** Selects that find a row if a collection, or with null any, has a cell of over 64 KiB. */
  List<Select> index(@Nullable String collection);
}
