package io.triplesink.graph.internal.fence;

import static java.util.stream.Collectors.toMap;

import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers each removal by cells: that of a pattern for good, and that of one triple for as long
 * as a replay is promised. Tombstones are not enough: they expire, a migration leaves them behind,
 * and a pattern has none for the triples that arrive after it.
 *
 * <p>No stored claim may be at or below an erasure that covers it, so whoever meets one that is may
 * remove it. A copy from a table without stamps therefore gets a stamp above those erasures.
 *
 * @param asRead the cells that a claim reads as once it is stored, by which it is known too
 */
public record Erasures(Keyspace keyspace, UnaryOperator<StoredClaim> asRead) {
  /** How long the erasure of one triple is remembered. */
  public static final int TRIPLE_SECONDS = (int) Duration.ofDays(90).toSeconds();

  private static final Triple ANY_TRIPLE = new Triple("", "", "");

  /** Records erasures, before they take anything. */
  public List<Mutation> recording(Map<Erasure, Long> stamps) {
    List<Mutation> marks = kinds().raising(ChangeSet.highest(stamps, Erasures::kindOf));
    marks.addAll(
        Fences.summaries(keyspace).finishing(ChangeSet.highest(stamps, Erasure::collection)));
    stamps.forEach(
        (erasure, stamp) ->
            marks.addAll(
                fences()
                    .setting(
                        "raised",
                        Map.of(erasure, stamp),
                        erasure.pattern().lookup() == Lookup.SPO ? TRIPLE_SECONDS : 0)));
    return marks;
  }

  /** The same for {@link ChangeSet#erasures}. */
  public List<Mutation> recordingTriples(Map<StoredClaim, Long> erasures) {
    Map<Erasure, Long> stamps = new HashMap<>();
    erasures.forEach(
        (claim, stamp) ->
            names(claim)
                .forEach(
                    name ->
                        stamps.merge(
                            Erasure.of(name.collection(), name.triple(), name.source()),
                            stamp,
                            Math::max)));
    return recording(stamps);
  }

  /** The stamp of the highest erasure that covers each of some claims, if any does. */
  public Map<StoredClaim, Long> covering(Collection<StoredClaim> claims) {
    return covering(claims.stream().collect(toMap(claim -> claim, any -> 1L, Math::max)));
  }

  /** The same, of the erasures at or above each claim's stamp, as of now. */
  public Map<StoredClaim, Long> covering(Map<StoredClaim, Long> claims) {
    Function<String, Fence> highest =
        Fences.summaries(keyspace).read(StoredClaim.collections(claims.keySet()));
    List<Map.Entry<StoredClaim, Long>> older =
        claims.entrySet().stream()
            .filter(
                claim -> claim.getValue() <= highest.apply(claim.getKey().collection()).finished())
            .toList();
    // The highest stamp of each kind of erasure spares most lookups.
    Function<Kind, Fence> kinds =
        kinds()
            .read(
                older.stream()
                    .map(claim -> claim.getKey().collection())
                    .distinct()
                    .flatMap(collection -> over(new StoredClaim(collection, ANY_TRIPLE)))
                    .map(Erasures::kindOf)
                    .toList());
    Map<Map.Entry<StoredClaim, Long>, List<Erasure>> possible =
        older.stream()
            .collect(
                toMap(
                    claim -> claim,
                    claim ->
                        names(claim.getKey())
                            .flatMap(Erasures::over)
                            .filter(each -> claim.getValue() <= kinds.apply(kindOf(each)).raised())
                            .toList()));
    Function<Erasure, Fence> fences =
        fences().read(possible.values().stream().flatMap(List::stream).toList());
    Map<StoredClaim, Long> covered = new HashMap<>();
    possible.forEach(
        (claim, erasures) ->
            erasures.stream()
                .map(each -> fences.apply(each).raised())
                .filter(raised -> claim.getValue() <= raised)
                .forEach(raised -> covered.merge(claim.getKey(), raised, Math::max)));
    return covered;
  }

  /** What a collection's erasures have in common if they fix the same positions. */
  private record Kind(String collection, boolean ofOneSource, Lookup lookup) {}

  private static Kind kindOf(Erasure erasure) {
    return new Kind(erasure.collection(), erasure.source().isPresent(), erasure.pattern().lookup());
  }

  /** The erasures that would take a claim. */
  private static Stream<Erasure> over(StoredClaim claim) {
    return Patterns.of(claim.triple()).stream()
        .flatMap(
            pattern ->
                Stream.of(Optional.<String>empty(), Optional.of(claim.source()))
                    .map(source -> new Erasure(claim.collection(), source, pattern)));
  }

  private Stream<StoredClaim> names(StoredClaim claim) {
    return Stream.of(claim.cellsOnly(), asRead.apply(claim)).distinct();
  }

  private Fences<Erasure> fences() {
    return Fences.digested(
        keyspace,
        erasure ->
            List.of(
                erasure.collection(),
                "erasure",
                given(erasure.source().orElse(null)),
                given(erasure.pattern().s()),
                given(erasure.pattern().p()),
                given(erasure.pattern().o())));
  }

  private Fences<Kind> kinds() {
    return Fences.digested(
        keyspace,
        kind ->
            List.of(
                kind.collection(),
                "erasures",
                "of",
                kind.ofOneSource() ? "one" : "all",
                kind.lookup().toString()));
  }

  private static String given(@Nullable String text) {
    return text == null ? "" : "=" + text;
  }
}
