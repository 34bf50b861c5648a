package io.triplesink.graph.internal.migrate;

import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.migrating.Copies;
import io.triplesink.graph.internal.query.CollectionList;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What one thread of a backfill reads.
 *
 * @param name what its position is saved under
 * @param copies stamps the claims of a page
 */
record Part(
    String name,
    Plan plan,
    Function<TableRow, StoredClaim> decode,
    UnaryOperator<Map<StoredClaim, Long>> copies) {
  /**
   * A table is one part, unless it can only be read by collection, or threads are to share it.
   * {@code found} hears of a layout's collections.
   */
  static List<Part> of(
      Schema schema, Origin origin, BackfillOptions options, Consumer<Set<String>> found) {
    Table table = origin.table();
    String name = nameOf(origin, options);
    if (origin instanceof Origin.Older older) {
      UnaryOperator<Map<StoredClaim, Long>> stamped =
          read -> older.importer().stamped(read.keySet());
      return List.of(new Part(name, Plan.whole(table), older.early()::decode, stamped));
    }
    Layout from = ((Origin.Kept) origin).layout();
    Map<String, List<Partition>> held = CollectionList.partitions(schema.keyspace(), from);
    held.keySet().removeIf(collection -> !options.covers(collection));
    found.accept(held.keySet());
    // The fences first: a row that is read after a deletion has finished is newer than it.
    Function<String, Fence> deleted =
        Fences.ofCollections(schema.keyspace()).read(options.dryRun() ? Set.of() : held.keySet());
    Copies copies = new Copies(schema.keyspace(), schema.engine(from));
    UnaryOperator<Map<StoredClaim, Long>> stamped =
        read -> copies.of(read, claim -> deleted.apply(claim.collection()).finished());
    boolean alone = options.collection() == null && options.threads() == 1;
    if (table.isIndex() || (alone && from.scan(table).isPresent())) {
      return List.of(new Part(name, from.scan(table).orElseThrow(), from::decode, stamped));
    }
    List<Part> parts = new ArrayList<>();
    for (String collection : held.keySet()) {
      List<Plan> plans = from.claims(collection, TriplePattern.ANY).split();
      for (int i = 0; i < plans.size(); i++) {
        Plan plan = plans.get(i).within(held.get(collection));
        parts.add(new Part(i + "/" + collection, plan, from::decode, stamped));
      }
    }
    return parts.stream().filter(part -> !part.plan().parts().isEmpty()).toList();
  }

  static String nameOf(Origin origin, BackfillOptions options) {
    return origin.table().name() + "/" + Objects.toString(options.collection(), "");
  }
}
