package io.triplesink.cli.store;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Looks a keyspace's first triple up by all eight patterns, where reads now go. */
record SmokeTest(KnowledgeGraph graph) {
  private static final int LIMIT = 10;

  // Corrections are found by a lookup too, whose timeout would pass for that of all eight.
  SmokeTest {
    graph = graph.through(View.RAW);
  }

  /**
   * The lookups that time out, unless there is no triple. Throws if one answers and finds nothing.
   */
  Optional<List<Lookup>> timedOut() {
    for (CollectionInfo collection : graph.collections()) {
      for (Triple first : graph.getAll(collection.name(), 1)) {
        return Optional.of(timedOut(collection.name(), first));
      }
    }
    return Optional.empty();
  }

  private List<Lookup> timedOut(String collection, Triple t) {
    List<Lookup> timedOut = new ArrayList<>();
    for (int fixed = 0; fixed < 8; fixed++) {
      TriplePattern pattern =
          new TriplePattern(
              (fixed & 1) == 0 ? null : t.s(),
              (fixed & 2) == 0 ? null : t.p(),
              (fixed & 4) == 0 ? null : t.o());
      try {
        if (Futures.await(graph.findAsync(collection, pattern, LIMIT)).isEmpty()
            && !graph.getSpo(collection, t.s(), t.p(), t.o()).isEmpty()) {
          throw refusal(
              "the %s lookup does not find %s in the old layout. Rebuild its indexes, or run: triplesink verify --repair",
              pattern.lookup(), Printable.quoted(t));
        }
      } catch (GraphException e) {
        if (!Failures.isTimeout(e)) {
          throw e;
        }
        timedOut.add(pattern.lookup());
      }
    }
    return timedOut;
  }
}
