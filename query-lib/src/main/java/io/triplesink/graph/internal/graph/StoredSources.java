package io.triplesink.graph.internal.graph;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.query.ClaimReader;
import io.triplesink.graph.model.Triple;
import java.util.List;

/** The sources of one of a store's collections. */
final class StoredSources extends ClaimReader {
  private final Store store;

  StoredSources(Store store, String collection) {
    super(store.schema(), store.reader(), collection);
    this.store = store;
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
    store.newWrite().add(change, store.writer().clock().stamp(collection)).send();
  }
}
