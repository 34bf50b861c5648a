package io.triplesink.graph.internal.engine.importer;

import static io.triplesink.graph.failure.Failures.refusal;
import static io.triplesink.graph.internal.engine.plain.PlainLayout.FOUR_TABLE;

import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tables of the newest early layout in a keyspace. Those of an older one beside it were
 * abandoned at an upgrade, and may hold what has been deleted since.
 */
public record Importer(Keyspace keyspace, List<OlderTable> found) {
  /**
   * The four tables where only the index tables were ever filled. Until a backfill has made the
   * manifest, the table by subject serves its lookups, and deletions are refused.
   */
  public static final Layout INDEXES_ONLY =
      new PlainLayout(
          FOUR_TABLE.name(),
          "three tables with no manifest",
          FOUR_TABLE.tables(),
          lookup -> FOUR_TABLE.serving(FOUR_TABLE.serving(lookup).isIndex() ? lookup : Lookup.S));

  /** The importer for tables of these names and keys. */
  public static Importer of(Keyspace keyspace, Map<String, Key> keys) {
    List<OlderTable> found = new ArrayList<>();
    keys.forEach((name, key) -> OlderTable.of(name, key).ifPresent(found::add));
    return new Importer(keyspace, found);
  }

  /** The tables that hold one collection, or all if it is null. */
  public List<OlderTable> tables(@Nullable String collection) {
    List<OlderTable> newer =
        found.stream().filter(each -> each.kind() == OlderTable.Kind.TRIPLES_BY).toList();
    if (collection == null || found.isEmpty() || !newer.isEmpty()) {
      return newer.isEmpty() ? found : newer;
    }
    String named = "collection " + Printable.quoted(collection);
    // Cassandra lower-cased the collection's name when it became a table's.
    return found.stream()
        .filter(each -> each.isUnnamed() || each.collection().equalsIgnoreCase(collection))
        .min(Comparator.comparing(OlderTable::kind))
        .map(each -> List.of(new OlderTable(each.kind(), each.table(), collection)))
        .orElseThrow(() -> refusal("keyspace %s has no table for %s", keyspace.name(), named));
  }

  /**
   * Stamps for some of their triples: no removal has reached these tables, so any wins over them.
   */
  public Map<StoredClaim, Long> stamped(Set<StoredClaim> claims) {
    Set<StoredClaim> erased = new Erasures(keyspace, claim -> claim).covering(claims).keySet();
    return Stamps.of(claims, claim -> erased.contains(claim) ? 0 : 1);
  }
}
