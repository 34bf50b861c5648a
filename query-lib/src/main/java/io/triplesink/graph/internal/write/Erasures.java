package io.triplesink.graph.internal.write;

import static io.triplesink.graph.internal.api.change.ChangeSet.highest;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.Erasure;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Patterns;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers each removal by cells, under a digest. Tombstones are not enough: they expire, a
 * migration leaves them behind, and a pattern has none for the triples that arrive after it.
 *
 * <p>No stored claim may be at or below an erasure that covers it, so whoever meets one that is may
 * remove it. A copy from a table without stamps therefore gets a stamp above those erasures.
 */
public record Erasures(Keyspace keyspace) {
  private static final Triple ANY_TRIPLE = new Triple("", "", "");

  /** Records erasures, before they take anything. */
  public void record(Map<Erasure, Long> stamps) {
    if (!stamps.isEmpty()) {
      SourceMarks marks = new SourceMarks(keyspace);
      Map<String, Long> expiring = new HashMap<>();
      Map<String, Long> lasting = new HashMap<>();
      stamps.forEach(
          (erasure, stamp) -> {
            boolean single = erasure.pattern().lookup() == Lookup.SPO;
            (single ? expiring : lasting).merge(key(erasure), stamp, Math::max);
            lasting.merge(kind(erasure), stamp, Math::max);
          });
      new Sender(keyspace, new GraphListener() {})
          .send(marks.erasures(expiring, lasting, highest(stamps, Erasure::collection)));
    }
  }

  /** Records the removals of single triples, by their own cells and by those that they read as. */
  void recordTriples(Map<TripleRow, Long> removals) {
    Map<Erasure, Long> stamps = new HashMap<>();
    List<Layout> layouts = judge();
    removals.forEach(
        (row, stamp) ->
            names(layouts, row).forEach(name -> stamps.merge(Erasure.of(name), stamp, Math::max)));
    record(stamps);
  }

  /**
   * Those of some claims that an erasure at or above their stamp covers, with the highest one's.
   */
  public Map<TripleRow, Long> covering(Map<TripleRow, Long> claims) {
    SourceFences fences = new SourceFences(keyspace);
    Map<String, Long> latest = fences.lastErased(FencedWriter.collections(claims));
    Map<TripleRow, Long> older = new HashMap<>();
    claims.forEach(
        (claim, stamp) -> {
          if (latest.getOrDefault(claim.collection(), 0L) >= Math.max(1, stamp)) {
            older.put(claim, stamp);
          }
        });
    if (older.isEmpty()) {
      return Map.of();
    }
    // The highest stamp of each kind of erasure spares most lookups.
    Map<String, List<Erasure>> kinds =
        FencedWriter.collections(older).stream()
            .collect(
                toMap(
                    collection -> collection,
                    collection -> over(new TripleRow(collection, ANY_TRIPLE))));
    Map<Erasure, Fence> highest =
        fences.read(kinds.values().stream().flatMap(List::stream).collect(toSet()), Erasures::kind);
    List<Layout> layouts = judge();
    Map<Erasure, List<TripleRow>> possible = new HashMap<>();
    older.forEach(
        (claim, stamp) -> {
          List<Erasure> kind = requireNonNull(kinds.get(claim.collection()));
          for (TripleRow name : names(layouts, claim)) {
            List<Erasure> over = over(name);
            for (int i = 0; i < over.size(); i++) {
              if (highest.getOrDefault(kind.get(i), Fence.NONE).raised() >= Math.max(1, stamp)) {
                possible.computeIfAbsent(over.get(i), first -> new ArrayList<>()).add(claim);
              }
            }
          }
        });
    Map<TripleRow, Long> covered = new HashMap<>();
    fences
        .read(possible.keySet(), Erasures::key)
        .forEach(
            (erasure, fence) -> {
              for (TripleRow claim : requireNonNull(possible.get(erasure))) {
                if (fence.raised() >= Math.max(1, requireNonNull(older.get(claim)))) {
                  covered.merge(claim, fence.raised(), Math::max);
                }
              }
            });
    return covered;
  }

  /** The stamp of the highest erasure that covers each of some claims, if any does. */
  public Map<TripleRow, Long> covering(Collection<TripleRow> claims) {
    return covering(claims.stream().collect(toMap(claim -> claim, any -> 0L, Math::max)));
  }

  /** The erasures that would take a claim, in one order of their kinds. */
  private static List<Erasure> over(TripleRow claim) {
    return Patterns.of(claim.triple()).stream()
        .flatMap(
            pattern ->
                Stream.of(Optional.<String>empty(), Optional.of(claim.source()))
                    .map(source -> new Erasure(claim.collection(), source, pattern)))
        .toList();
  }

  private static Set<TripleRow> names(List<Layout> layouts, TripleRow claim) {
    Set<TripleRow> names = new HashSet<>(Set.of(claim.cellsOnly()));
    for (Layout layout : layouts) {
      names.add(
          new TripleRow(claim.collection(), layout.aliases(claim.triple()).get(0), claim.source()));
    }
    return names;
  }

  private static String key(Erasure erasure) {
    TriplePattern pattern = erasure.pattern();
    return SourceFences.digest(
        erasure.collection(),
        "erasure",
        given(erasure.source().orElse(null)),
        given(pattern.s()),
        given(pattern.p()),
        given(pattern.o()));
  }

  /** The key that a collection's erasures share if they fix the same positions. */
  private static String kind(Erasure erasure) {
    return SourceFences.digest(
        erasure.collection(),
        "erasures",
        "of",
        erasure.source().isPresent() ? "one" : "all",
        erasure.pattern().lookup().toString());
  }

  private static String given(@Nullable String text) {
    return text == null ? "" : "=" + text;
  }

  /** During a migration, the old layout says which cells are one triple. */
  private List<Layout> judge() {
    KeyspaceState state = keyspace.writable();
    return List.of(state.isDual() ? state.migration().from() : state.migration().to());
  }
}
