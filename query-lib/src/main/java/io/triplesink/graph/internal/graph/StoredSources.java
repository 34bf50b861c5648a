package io.triplesink.graph.internal.graph;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.change.Stamped;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.lookup.ClaimReader;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.SourcePage;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources of one of a store's collections. */
record StoredSources(Store store, ClaimReader claims, String collection) implements Sources {
  StoredSources {
    Keys.check(collection);
  }

  @Override
  public boolean areKept() {
    return Futures.await(store.holdsSources());
  }

  @Override
  public void insertAll(String source, Iterable<Triple> triples) {
    Keys.checkSource(source);
    try (BulkWriter out = store.bulkWriter()) {
      write(out, source, triples);
    }
  }

  @Override
  public void replace(String source, Iterable<Triple> triples) {
    try (BulkWriter out = store.bulkWriter()) {
      out.replace(collection, source);
      write(out, source, triples);
      out.finishReplacing();
    }
  }

  @Override
  public void retract(String source) {
    apply(new Change.Retraction(collection, source, false));
  }

  @Override
  public void remove(String source, Triple triple) {
    apply(new Change.Removal(collection, triple, source));
  }

  @Override
  public Stream<Triple> find(String source, TriplePattern pattern) {
    return claims.bySource(new SourceName(collection, source), pattern);
  }

  @Override
  public Page findPage(String source, TriplePattern pattern, int size, @Nullable String cursor) {
    return claims.bySource(new SourceName(collection, source), pattern, size, cursor);
  }

  @Override
  public Stream<Claim> claims(TriplePattern pattern) {
    return claims.claims(collection, pattern).map(row -> new Claim(row.triple(), row.source()));
  }

  @Override
  public Map<Triple, List<String>> of(Collection<Triple> triples, int limit) {
    return claims.sourcesOf(collection, triples, limit);
  }

  @Override
  public Stream<String> names() {
    return claims.sources(collection);
  }

  @Override
  public SourcePage namesPage(int size, @Nullable String cursor) {
    return claims.sources(collection, size, cursor);
  }

  private void write(BulkWriter out, String source, Iterable<Triple> triples) {
    long position = 0;
    for (Triple triple : triples) {
      position++;
      try {
        out.add(List.of(new Change.Insert(collection, triple, source)));
      } catch (IllegalArgumentException e) {
        out.flush();
        throw new IllegalArgumentException("triple " + position + ": " + e.getMessage(), e);
      }
    }
    out.flush();
  }

  private void apply(Change.Edit change) {
    store.check(change);
    store.write(List.of(new Stamped(change, store.writer().clock().stamp(collection))));
  }
}
