package io.triplesink.graph.internal.toolkit.fence;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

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
    List<Mutation> marks = kinds().raising(Stamps.highest(stamps, Erasures::kindOf));
    marks.addAll(Fences.summaries(keyspace).finishing(Stamps.highest(stamps, Erasure::collection)));
    BiPredicate<Erasure, Long> single = (erasure, at) -> erasure.pattern().lookup() == Lookup.SPO;
    marks.addAll(fences().setting("raised", Stamps.where(stamps, single), TRIPLE_SECONDS));
    marks.addAll(fences().raising(Stamps.where(stamps, single.negate())));
    return marks;
  }

  /** The erasures that {@link ChangeSet#erasures} stand for. */
  public Map<Erasure, Long> ofTriples(Map<StoredClaim, Long> erasures) {
    Map<StoredClaim, Long> named = Stamps.both(erasures, Stamps.highest(erasures, asRead));
    return Stamps.highest(named, one -> Erasure.of(one.collection(), one.triple(), one.source()));
  }

  /** The stamp of the highest erasure that covers each of some claims, if any does. */
  public Map<StoredClaim, Long> covering(Collection<StoredClaim> claims) {
    return covering(Stamps.of(claims, any -> 1));
  }

  /** The same, of the erasures at or above each claim's stamp, as of now. */
  public Map<StoredClaim, Long> covering(Map<StoredClaim, Long> claims) {
    Map<StoredClaim, Long> older = Fences.below(keyspace, Inserts.of(claims), Fence::finished);
    // The highest stamp of each kind of erasure spares most lookups.
    Stream<StoredClaim> anyOfEach =
        StoredClaim.collections(older.keySet()).stream()
            .map(name -> new StoredClaim(name, ANY_TRIPLE));
    Function<Kind, Fence> kinds =
        kinds().read(anyOfEach.flatMap(Erasures::over).map(Erasures::kindOf).toList());
    Map<StoredClaim, List<Erasure>> possible = new HashMap<>();
    for (Map.Entry<StoredClaim, Long> claim : older.entrySet()) {
      Predicate<Erasure> mayCover = each -> claim.getValue() <= kinds.apply(kindOf(each)).raised();
      Stream<StoredClaim> names =
          Stream.of(claim.getKey(), asRead.apply(claim.getKey())).distinct();
      possible.put(claim.getKey(), names.flatMap(Erasures::over).filter(mayCover).toList());
    }
    Function<Erasure, Fence> fences =
        fences().read(possible.values().stream().flatMap(List::stream).toList());
    Map<StoredClaim, Long> highest = new HashMap<>();
    possible.forEach(
        (claim, all) ->
            all.forEach(each -> highest.merge(claim, fences.apply(each).raised(), Math::max)));
    return Stamps.where(highest, (claim, raised) -> raised >= requireNonNull(older.get(claim)));
  }

  /**
   * Whether a removal was recorded at a stamp or later, or an erasure that takes all that it does.
   */
  public boolean hasRecorded(Change.Removal removal, long stamp) {
    Erasure asked = Erasure.of(removal.collection(), removal.triple(), removal.source());
    List<Erasure> wider =
        over(StoredClaim.of(removal))
            .filter(each -> each.source().isEmpty() || each.source().equals(asked.source()))
            .toList();
    return wider.stream().map(fences().read(wider)).anyMatch(fence -> fence.raised() >= stamp);
  }

  /** What a collection's erasures have in common if they fix the same positions. */
  private record Kind(String collection, boolean ofOneSource, Lookup lookup) {
    List<String> texts() {
      return List.of(collection, "erasures", "of", ofOneSource ? "one" : "all", lookup.toString());
    }
  }

  private static Kind kindOf(Erasure erasure) {
    return new Kind(erasure.collection(), erasure.source().isPresent(), erasure.pattern().lookup());
  }

  /** The erasures that would take a claim. */
  private static Stream<Erasure> over(StoredClaim claim) {
    List<TriplePattern> patterns = Patterns.erasing(claim.triple());
    return Stream.of(Optional.<String>empty(), Optional.of(claim.source()))
        .flatMap(
            whose -> patterns.stream().map(each -> new Erasure(claim.collection(), whose, each)));
  }

  private Fences<Erasure> fences() {
    return Fences.digested(keyspace, Erasures::texts);
  }

  /** What tells an erasure from every other. */
  public static List<String> texts(Erasure erasure) {
    TriplePattern cells = erasure.pattern();
    Stream<String> given =
        Stream.of(erasure.source().orElse(null), cells.s(), cells.p(), cells.o())
            .map(text -> text == null ? "" : "=" + text);
    return Stream.concat(Stream.of(erasure.collection(), "erasure"), given).toList();
  }

  private Fences<Kind> kinds() {
    return Fences.digested(keyspace, Kind::texts);
  }
}
