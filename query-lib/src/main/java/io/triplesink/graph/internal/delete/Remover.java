package io.triplesink.graph.internal.delete;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.Erasure;
import io.triplesink.graph.internal.api.change.SourceName;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.read.Reader;
import io.triplesink.graph.internal.read.StoredClaims;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.write.Erasures;
import io.triplesink.graph.internal.write.Writer;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Removes the triples that a lookup finds. Nothing else records which those were, so whenever it
 * stops, the same lookup must still find each one that any table holds.
 */
public record Remover(Keyspace keyspace, Reader reader, Writer writer) {
  private static final int TRIPLES_AT_A_TIME = 1000;
  private static final int BYTES_AT_A_TIME = 4 << 20;

  /** Takes an erasure's claims, and any older one that arrives later. */
  public void remove(Erasure erasure, Stream<Triple> matches, LongConsumer progress) {
    new Erasures(keyspace).record(Map.of(erasure, writer.clock().stamp(erasure.collection())));
    SourceName claimant = new SourceName(erasure.collection(), erasure.source().orElse(""));
    for (Iterator<Triple> found = matches.iterator(); found.hasNext(); ) {
      List<TripleRow> claims = next(claimant, found);
      long stamp = writer.clock().stamp(claimant.collection());
      ChangeSet removals = new ChangeSet();
      if (erasure.source().equals(Optional.of(""))) {
        new StoredClaims(keyspace, reader.layout())
            .forEachPage(
                claims,
                page ->
                    page.stream()
                        .filter(claim -> !claim.hasSource())
                        .forEach(claim -> removals.remove(claim, stamp)));
      } else {
        claims.forEach(claim -> removals.withdraw(claim, stamp));
      }
      writer.removeAtomically(removals, reader.layout());
      progress.accept(claims.size());
    }
  }

  /** Unchecked, since another program may have stored a triple that no insert could. */
  private static List<TripleRow> next(SourceName claimant, Iterator<Triple> found) {
    List<TripleRow> claims = new ArrayList<>();
    long bytes = 0;
    while (claims.size() < TRIPLES_AT_A_TIME && bytes < BYTES_AT_A_TIME && found.hasNext()) {
      TripleRow claim = new TripleRow(claimant.collection(), found.next(), claimant.source());
      claims.add(claim);
      bytes += claim.size();
    }
    return claims;
  }
}
