package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Leaves rows out of one reading, where that takes more than a look at each row alone. */
public interface RowFilter {
  /** Those of the next rows to give. */
  CompletableFuture<List<TableRow>> keep(List<TableRow> rows);

  /** Makes the filter for a reading. */
  interface Factory {
    /** One that may open other readings, for one that begins at the start or resumes. */
    RowFilter open(Function<Plan, Rows> read, boolean atStart);
  }
}
