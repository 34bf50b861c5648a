package io.triplesink.graph.internal.engine;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Deletes the index partitions that some claims have in a layout, each about once. */
public final class IndexDeletion {
  private static final long REMEMBERED_BYTES = 24 << 20;
  private static final int ENTRY_BYTES = 200;

  private final Keyspace keyspace;
  private final Layout layout;
  private final long stamp;

  /** A partition that is forgotten is deleted twice. */
  private final Map<List<Object>, Boolean> deleted =
      Caffeine.newBuilder()
          .maximumWeight(REMEMBERED_BYTES)
          .<List<Object>, Boolean>weigher((key, present) -> ENTRY_BYTES + key.toString().length())
          .executor(Runnable::run)
          .build()
          .asMap();

  public IndexDeletion(Keyspace keyspace, Layout layout, long stamp) {
    this.keyspace = keyspace;
    this.layout = layout;
    this.stamp = stamp;
  }

  /** Pages through a collection's claims in a layout, and deletes the partitions of each. */
  public void deleteListedIn(Layout listing, String collection, LongConsumer progress) {
    keyspace
        .scan(listing.claims(collection, TriplePattern.ANY))
        .forEachPage(
            page -> {
              List<Partition> partitions =
                  page.stream()
                      .map(listing::decode)
                      .filter(layout::canName)
                      .flatMap(claim -> layout.rows(claim).stream())
                      .filter(row -> row.table().isIndex() && row.fits())
                      .map(TableRow::partition)
                      .filter(
                          each ->
                              deleted.put(List.of(each.table().name(), each.key()), true) == null)
                      .toList();
              keyspace.send(keyspace.mutations().deletions(partitions, stamp));
              progress.accept(page.size());
            });
  }
}
