package io.triplesink.graph.internal.engine.sharded;

import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.LongCells;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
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
    int hash = ShardedLayout.width(shards);
    return CellKey.isDigest(row.text(2))
        || row.text(3).startsWith(CellKey.DIGEST, hash)
        || row.text(4).startsWith(CellKey.DIGEST, hash)
        || CellKey.isDigest(row.text(5));
  }

  /** Only an object can be so long, so a select of objects that are no digests has none. */
  @Override
  public boolean mayBeIn(Select select) {
    String table = select.table().name();
    String object = table.endsWith("o") ? "first" : table.endsWith("p") ? "second" : "third";
    int hash = object.equals("first") ? 0 : ShardedLayout.width(shards);
    Filter keys =
        select.fixed().get(object) instanceof String key
            ? Filter.is(key)
            : select.filters().get(object);
    return !SHORT.equals(select.filters().get(column()))
        && (!(keys instanceof Filter.OneOf listed)
            || listed.values().stream().anyMatch(key -> key.startsWith(CellKey.DIGEST, hash)));
  }

  /** In the table by object, the digests of objects lie together. */
  @Override
  public List<Select> index(@Nullable String collection) {
    ShardedLayout layout = ShardedLayout.of(shards);
    Table byObject = layout.serving(Lookup.O);
    Plan all = collection == null ? Plan.whole(byObject) : layout.scan(byObject, collection);
    return all.narrowed("first", Filter.startingWith(CellKey.DIGEST)).parts().stream()
        .map(select -> select.reading(Select.Extent.KEYS))
        .toList();
  }
}
