package io.triplesink.graph.internal.fence;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.write.Mutation;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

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
        Fences.summaries(keyspace).raising(ChangeSet.highest(stamps, SourceName::collection));
    stamps.forEach((name, stamp) -> marks.add(mark("raised", name, stamp, Optional.of(name))));
    return marks;
  }

  public List<Mutation> finishing(Map<SourceName, Long> stamps) {
    return stamps.entrySet().stream()
        .map(e -> mark("finished", e.getKey(), e.getValue(), Optional.empty()))
        .toList();
  }

  /** The stamp up to which each claim's source has been wholly retracted, or 0. */
  public ToLongFunction<StoredClaim> finished(Collection<StoredClaim> claims) {
    Function<SourceName, Fence> fences =
        fences()
            .read(
                claims.stream()
                    .filter(StoredClaim::hasSource)
                    .map(StoredClaim::sourceName)
                    .toList());
    return claim -> fences.apply(claim.sourceName()).finished();
  }

  /**
   * Those of some inserts that a retraction has overtaken, as of now, each with its stamp. Inserts
   * above all of their collection's retractions cost one read between them.
   */
  public Map<StoredClaim, Long> covering(Map<StoredClaim, Long> inserts) {
    Map<SourceName, Long> lowest = new HashMap<>();
    inserts.forEach(
        (claim, stamp) -> {
          if (claim.hasSource()) {
            lowest.merge(claim.sourceName(), stamp, Math::min);
          }
        });
    Function<String, Fence> highest =
        Fences.summaries(keyspace)
            .read(lowest.keySet().stream().map(SourceName::collection).toList());
    lowest.entrySet().removeIf(e -> e.getValue() > highest.apply(e.getKey().collection()).raised());
    Map<StoredClaim, Long> retracted = new HashMap<>();
    if (!lowest.isEmpty()) {
      Function<SourceName, Fence> fences = fences().read(lowest.keySet());
      inserts.forEach(
          (claim, stamp) -> {
            long raised = fences.apply(claim.sourceName()).raised();
            if (stamp <= raised) {
              retracted.put(claim, raised);
            }
          });
    }
    return retracted;
  }

  /** The stamp of each retraction that is running or was interrupted. It reads every fence. */
  public Map<SourceName, Long> unfinished() {
    Map<SourceName, Long> unfinished = new HashMap<>();
    fences()
        .forEachUnfinished(
            (row, raised) -> {
              if (!row.text("source").isEmpty()) {
                unfinished.put(new SourceName(row.text("collection"), row.text("source")), raised);
              }
            });
    return unfinished;
  }

  private Mutation mark(String column, SourceName source, long stamp, Optional<SourceName> name) {
    return keyspace
        .mutations()
        .update(
            Bookkeeping.SOURCE_FENCES,
            fences().key().apply(source),
            stamp,
            0,
            Map.of(
                column,
                Optional.of(stamp),
                "collection",
                name.map(SourceName::collection),
                "source",
                name.map(SourceName::source)));
  }
}
