package io.triplesink.graph.internal.toolkit.fence;

import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The fences of retracted sources. A source's name is stored only while its retraction is
 * unfinished.
 */
public record Retractions(Keyspace keyspace) {
  public Fences<SourceName> fences() {
    return Fences.digested(keyspace, name -> List.of(name.collection(), name.source()));
  }

  public List<Mutation> raising(Map<SourceName, Long> stamps) {
    List<Mutation> marks =
        Fences.summaries(keyspace).raising(Stamps.highest(stamps, SourceName::collection));
    stamps.forEach((name, stamp) -> marks.add(mark("raised", name, stamp, Optional.of(name))));
    return marks;
  }

  public List<Mutation> finishing(Map<SourceName, Long> stamps) {
    return stamps.entrySet().stream()
        .map(e -> mark("finished", e.getKey(), e.getValue(), Optional.empty()))
        .toList();
  }

  /** The fence of each claim's source. */
  public Function<StoredClaim, Fence> of(Collection<StoredClaim> claims) {
    List<SourceName> named =
        claims.stream().filter(StoredClaim::hasSource).map(StoredClaim::sourceName).toList();
    return fences().read(named).compose(StoredClaim::sourceName);
  }

  /**
   * Those of some inserts that a retraction has overtaken, as of now, each with its stamp. Inserts
   * above all of their collection's retractions cost one read between them.
   */
  public Map<StoredClaim, Long> covering(Inserts inserts) {
    Map<StoredClaim, Long> older =
        Stamps.where(
            inserts.haveSources() ? Fences.below(keyspace, inserts, Fence::raised) : Map.of(),
            (claim, at) -> claim.hasSource());
    Function<StoredClaim, Fence> fences = of(older.keySet());
    older.entrySet().removeIf(e -> e.getValue() > fences.apply(e.getKey()).raised());
    return Stamps.of(older.keySet(), claim -> fences.apply(claim).raised());
  }

  /** The stamp of each retraction that is running or was interrupted. It reads every fence. */
  public Map<SourceName, Long> unfinished() {
    return Stamps.highest(
        fences().unfinished(row -> !row.text("source").isEmpty()),
        row -> new SourceName(row.text("collection"), row.text("source")));
  }

  private Mutation mark(String column, SourceName source, long stamp, Optional<SourceName> name) {
    Map<String, Optional<?>> columns = new HashMap<>(Map.of(column, Optional.of(stamp)));
    columns.put("collection", name.map(SourceName::collection));
    columns.put("source", name.map(SourceName::source));
    return fences().row(source, stamp, 0, columns);
  }
}
