package io.triplesink.graph.internal.store;

import static java.util.stream.Collectors.groupingBy;

import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Takes away the matches of patterns, which have to be found first. */
public record MatchRemover(
    Schema schema, Engines engines, Writer writer, Function<Erasure, Stream<Triple>> find) {
  /**
   * Records some erasures in one collection, and takes their claims. A stamp ahead of the clock
   * drops the new matches of a producer whose clock is right, so that is used only if the present
   * leaves some claim.
   */
  public void erase(List<Erasure> erasures, LongConsumer progress) {
    String collection = erasures.get(0).collection();
    boolean ahead = writer.clock().isAhead(collection);
    engines
        .words()
        .following(
            erasures,
            () -> {
              eraseAt(WallClock::stamp, erasures, progress);
              if (ahead
                  && erasures.stream().anyMatch(each -> find.apply(each).findAny().isPresent())) {
                eraseAt(() -> writer.clock().stamp(collection), erasures, counted -> {});
              }
            });
  }

  /** Takes the claims that are found, and records nothing. */
  public void take(Erasure erasure, LongConsumer progress) {
    LongSupplier stamps = () -> writer.clock().stamp(erasure.collection());
    engines
        .words()
        .following(List.of(erasure), () -> takeAt(stamps, erasure, find.apply(erasure), progress));
  }

  /** Corrections go last, so that no fact which they hide or rename shows meanwhile. */
  private void eraseAt(LongSupplier stamps, List<Erasure> erasures, LongConsumer progress) {
    long recorded = stamps.getAsLong();
    writer.record(Stamps.of(erasures, any -> recorded));
    Map<Triple, Erasure> corrections = new LinkedHashMap<>();
    for (Erasure erasure : erasures) {
      Predicate<Triple> isFact =
          triple -> {
            if (Correction.isReserved(triple)) {
              corrections.putIfAbsent(triple, erasure);
            }
            return !corrections.containsKey(triple);
          };
      takeAt(stamps, erasure, find.apply(erasure).filter(isFact), progress);
    }
    corrections.keySet().stream()
        .collect(groupingBy(corrections::get))
        .forEach((erasure, triples) -> takeAt(stamps, erasure, triples.stream(), progress));
  }

  /**
   * Whenever it stops, the same lookup must still find each claim that any table holds, so the
   * layout that serves lookups comes last.
   */
  private void takeAt(
      LongSupplier stamps, Erasure erasure, Stream<Triple> found, LongConsumer progress) {
    Batcher<StoredClaim> batcher =
        new Batcher<>(
            1000, 4 << 20, triples -> erase(erasure, triples, stamps.getAsLong(), progress));
    // Unchecked, since another program may have stored a triple that no insert could.
    found
        .map(triple -> new StoredClaim(erasure.collection(), triple, erasure.source().orElse("")))
        .forEachOrdered(claim -> batcher.add(claim, 1, claim.size()));
    batcher.flush();
  }

  /**
   * The usual write follows, for the words, and for the inserts and copies that are on their way.
   */
  private void erase(
      Erasure erasure, List<StoredClaim> triples, long stamp, LongConsumer progress) {
    ChangeSet changes = new ChangeSet();
    boolean unsourced = erasure.source().equals(Optional.of(""));
    triples.forEach(
        claim -> (unsourced ? changes.removals() : changes.erasures()).put(claim, stamp));
    for (TableEngine engine : schema.engines(engines.writable().stage().inUse())) {
      engine.removeStored(triples, claim -> erasure.takes(claim.source()) ? stamp : 0);
    }
    writer.write(changes);
    progress.accept(triples.size());
  }
}
