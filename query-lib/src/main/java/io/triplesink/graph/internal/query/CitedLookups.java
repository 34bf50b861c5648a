package io.triplesink.graph.internal.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.view.Corrections;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Looks triples up with their sources. The claims of a triple lie together, so that mostly takes no
 * further read.
 */
public record CitedLookups(Reader reader, String collection, Corrections known) {
  /** A read has room for so many claims of each triple, on average. */
  private static final int CLAIMS = 2;

  /**
   * Some matches.
   *
   * @param sources in order, for each of them whose claims have all been read
   */
  public record Found(List<Triple> triples, Map<Triple, List<String>> sources) {}

  /** The same triples as {@link Reader#first}. Each read takes a room of its own. */
  public CompletableFuture<Found> first(TriplePattern pattern, int limit, Supplier<Room> rooms) {
    Room room = rooms.get();
    CompletableFuture<Optional<List<StoredClaim>>> read =
        known.spellings(pattern).equals(List.of(pattern))
            ? reader
                .stored()
                .routed(collection, pattern, lookup -> lookup.firstClaims(CLAIMS * limit, room))
            : completedFuture(Optional.empty());
    return read.thenCompose(
        claims ->
            claims
                .flatMap(some -> found(some, limit, room))
                .map(CompletableFuture::completedFuture)
                .orElseGet(
                    () ->
                        reader
                            .first(collection, pattern, limit, rooms.get())
                            .thenApply(triples -> new Found(triples, Map.of()))));
  }

  /** Nothing if the claims end before the limit is reached, or if a correction changes one. */
  private Optional<Found> found(List<StoredClaim> claims, int limit, Room room) {
    List<Triple> triples =
        claims.stream().map(StoredClaim::triple).distinct().limit(limit).toList();
    boolean all = claims.size() < CLAIMS * limit && !room.isSpent();
    return known.leaves(triples) && (all || triples.size() == limit)
        ? Optional.of(new Found(triples, all ? sources(claims) : Map.of()))
        : Optional.empty();
  }

  /** A merged triple has further claims, under its other spellings. */
  private Map<Triple, List<String>> sources(List<StoredClaim> claims) {
    Map<Triple, List<String>> sources = new HashMap<>();
    for (StoredClaim claim : claims) {
      if (known.spellings(Patterns.exactly(claim.triple())).size() == 1) {
        List<String> own = sources.computeIfAbsent(claim.triple(), first -> new ArrayList<>(1));
        if (claim.hasSource() && !own.contains(claim.source())) {
          own.add(claim.source());
        }
      }
    }
    sources.values().forEach(own -> own.sort(Filter::compare));
    return sources;
  }
}
