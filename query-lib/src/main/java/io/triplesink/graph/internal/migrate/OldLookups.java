package io.triplesink.graph.internal.migrate;

import io.triplesink.graph.admin.SmokeTest;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.lookup.CollectionList;
import io.triplesink.graph.internal.lookup.Lookups;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Looks the old layout's first triple up by all eight patterns. */
record OldLookups(Lookups lookups, Layout old) {
  private static final int LIMIT = 10;

  SmokeTest run(Keyspace keyspace) {
    for (String collection : CollectionList.in(keyspace, old, old.serving(Lookup.ALL))) {
      for (Triple triple :
          Futures.await(lookups.first(old, collection, TriplePattern.ANY, 1)).triples()) {
        return run(collection, triple);
      }
    }
    return new SmokeTest(true, List.of());
  }

  private SmokeTest run(String collection, Triple triple) {
    List<Lookup> timedOut = new ArrayList<>();
    for (TriplePattern pattern : Patterns.of(triple)) {
      Optional<List<Triple>> found = find(collection, pattern);
      if (found.isEmpty()) {
        timedOut.add(pattern.lookup());
      } else if (found.get().isEmpty()
          && find(collection, Patterns.exactly(triple)).orElse(List.of()).contains(triple)) {
        throw new GraphException(
            "the %s lookup does not find %s in %s. Rebuild its indexes, or run: triplesink verify --repair"
                .formatted(pattern.lookup(), Printable.quoted(triple), old));
      }
    }
    return new SmokeTest(false, timedOut);
  }

  private Optional<List<Triple>> find(String collection, TriplePattern pattern) {
    return Lookups.inTime(lookups.first(old, collection, pattern, LIMIT));
  }
}
