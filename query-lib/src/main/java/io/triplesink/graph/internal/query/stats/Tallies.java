package io.triplesink.graph.internal.query.stats;

import io.triplesink.graph.admin.Tally;
import io.triplesink.graph.internal.claim.ClaimSum;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.Iterator;
import java.util.function.LongConsumer;

/** Counts all of a collection, however long that takes. */
public final class Tallies {
  private Tallies() {}

  public static Tally of(Sources collection, LongConsumer progress) {
    TripleCounts triples = new TripleCounts();
    ClaimSum sum = new ClaimSum();
    Triple last = null;
    boolean named = false;
    for (Iterator<Claim> rest = collection.claims(TriplePattern.ANY).iterator(); rest.hasNext(); ) {
      Claim claim = rest.next();
      sum.add(claim.triple(), claim.source(), StoredClaim.text(claim.properties()));
      named |= !claim.source().isEmpty();
      if (!claim.triple().equals(last)) {
        last = claim.triple();
        triples.add(last);
        progress.accept(1);
      }
    }
    Count sources = new Count(named ? collection.names().count() : 0, false);
    return new Tally(triples.exactly(sources), sum.digest());
  }
}
