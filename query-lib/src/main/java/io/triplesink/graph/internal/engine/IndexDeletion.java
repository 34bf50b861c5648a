package io.triplesink.graph.internal.engine;

import io.triplesink.graph.internal.claim.Caches;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/** Deletes the index partitions that some claims have in a layout, each about once. */
public final class IndexDeletion {
  private final Keyspace keyspace;
  private final Layout layout;
  private final long stamp;

  /** A partition that is forgotten is deleted twice. */
  private final Map<List<Object>, Boolean> deleted =
      Caches.<List<Object>>ofMebibytes(24, key -> key.toString().length())
          .<List<Object>, Boolean>build()
          .asMap();

  public IndexDeletion(Keyspace keyspace, Layout layout, long stamp) {
    this.keyspace = keyspace;
    this.layout = layout;
    this.stamp = stamp;
  }

  /** Pages through a collection's claims in an engine, and deletes the partitions of each. */
  public void deleteListedIn(TableEngine listing, String collection, LongConsumer progress) {
    for (Map<StoredClaim, Long> page : listing.pages(collection)) {
      keyspace.delete(undeleted(page.keySet()), stamp);
      progress.accept(page.size());
    }
  }

  private List<Partition> undeleted(Set<StoredClaim> claims) {
    return claims.stream()
        .filter(layout::canName)
        .flatMap(claim -> layout.rows(claim).stream())
        .filter(row -> row.table().isIndex() && row.fits())
        .map(TableRow::partition)
        .filter(each -> deleted.put(List.of(each.table().name(), each.key()), true) == null)
        .toList();
  }
}
