package io.triplesink.graph.internal.layout;

import io.triplesink.graph.internal.table.Filter;
import io.triplesink.graph.internal.table.RepeatedTriples;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.TableRow;
import java.util.List;
import java.util.Optional;

/**
 * Where {@link Quads} repeats a triple. Both of its tables have a triple's claims in order of
 * graph, datatype and language. In the index, only other literals of the same text come between
 * them. In the manifest, whole graphs do.
 */
record QuadRepeats() implements RepeatedTriples {
  @Override
  public Object identity(TableRow row) {
    return Quads.verbatim(row).triple();
  }

  @Override
  public List<Object> group(TableRow row) {
    return row.values().subList(row.table().isIndex() ? 2 : 1, 6);
  }

  @Override
  public Optional<Select> first(TableRow row, boolean seen) {
    String graph = row.text(1);
    boolean first =
        graph.isEmpty()
            ? seen || (row.text(6).isEmpty() && row.text(7).isEmpty())
            : seen && row.table().isIndex();
    return first
        ? Optional.empty()
        : Quads.alike(row).narrowed("d", new Filter.Between("", graph + '\0'));
  }

  @Override
  public boolean areOneClaim(TableRow row, TableRow other) {
    return row.values().subList(0, 8).equals(other.values().subList(0, 8));
  }
}
