package io.triplesink.graph.internal.layout;

import io.triplesink.graph.internal.table.Filter;
import io.triplesink.graph.internal.table.LongCells;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.Lookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The digested cells of the sharded layout. */
record ShardedLongCells(int shards) implements LongCells {
  @Override
  public String column() {
    return "long_cells";
  }

  /** The first and the last key may be a digest, and the two between a hash and a digest. */
  @Override
  public boolean isLong(TableRow row) {
    int hash = row.text(1).length();
    return CellKey.isDigest(row.text(2))
        || row.text(3).startsWith(CellKey.DIGEST, hash)
        || row.text(4).startsWith(CellKey.DIGEST, hash)
        || CellKey.isDigest(row.text(5));
  }

  /** Only an object can be so long, and in the table by object the digests lie together. */
  @Override
  public List<Select> index(@Nullable String collection) {
    Sharded layout = Sharded.of(shards);
    Table byObject = layout.serving(Lookup.O);
    Plan all = collection == null ? Plan.whole(byObject) : layout.scan(byObject, collection);
    return all.narrowed("first", Filter.startingWith(CellKey.DIGEST)).parts().stream()
        .map(select -> select.reading(Select.Extent.KEYS))
        .toList();
  }
}
