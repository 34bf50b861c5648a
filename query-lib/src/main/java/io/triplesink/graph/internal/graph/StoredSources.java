package io.triplesink.graph.internal.graph;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.query.ClaimReader;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The sources of one of a store's collections, as a reader sees them. */
final class StoredSources extends ClaimReader {
  private final Store store;
  private final Reader reader;

  StoredSources(Store store, Reader reader, String collection) {
    super(reader, collection);
    this.store = store;
    this.reader = reader;
  }

  @Override
  public boolean areKept() {
    return Futures.await(store.holdsSources());
  }

  @Override
  public boolean arePropertiesKept() {
    return Futures.await(store.holdsProperties());
  }

  @Override
  public void insertAll(String source, Iterable<Triple> triples) {
    insertAll(source, triples, any -> ClaimProperties.NONE);
  }

  @Override
  public void insertAll(String source, Map<Triple, ClaimProperties> claims) {
    insertAll(source, claims.keySet(), triple -> requireNonNull(claims.get(triple)));
  }

  private void insertAll(
      String source, Iterable<Triple> triples, Function<Triple, ClaimProperties> properties) {
    Keys.checkSource(source);
    try (BulkWriter out = store.writableBy(reader).bulkWriter()) {
      write(out, source, triples, properties);
    }
  }

  @Override
  public void replace(String source, Iterable<Triple> triples) {
    replace(source, triples, any -> ClaimProperties.NONE);
  }

  @Override
  public void replace(String source, Map<Triple, ClaimProperties> claims) {
    replace(source, claims.keySet(), triple -> requireNonNull(claims.get(triple)));
  }

  private void replace(
      String source, Iterable<Triple> triples, Function<Triple, ClaimProperties> properties) {
    try (BulkWriter out = store.writableBy(reader).bulkWriter()) {
      out.replace(collection, source);
      write(out, source, triples, properties);
      out.finishReplacing();
    }
  }

  @Override
  public void retract(String source) {
    store.writableBy(reader).retract(new Change.Retraction(collection, source, false));
  }

  @Override
  public void remove(String source, Triple triple) {
    Change.Removal removal = new Change.Removal(collection, triple, source);
    store.writableBy(reader).check(removal);
    store.newWrite().add(removal, store.writer().clock().stamp(collection)).send();
    if (Correction.isReserved(triple)) {
      reader.corrections().forget(collection);
    }
  }

  @Override
  public void correct(String source, Correction correction) {
    try (BulkWriter out = store.writableBy(reader).bulkWriter()) {
      out.add(List.of(new Change.Insert(collection, correction.stored(), source)));
      out.flush();
    }
  }

  @Override
  public void undo(String source, Correction correction) {
    remove(source, correction.stored());
  }

  private void write(
      BulkWriter out,
      String source,
      Iterable<Triple> triples,
      Function<Triple, ClaimProperties> properties) {
    long position = 0;
    for (Triple triple : triples) {
      position++;
      try {
        out.add(
            List.of(new Change.Insert(collection, triple, source, null, properties.apply(triple))));
      } catch (IllegalArgumentException e) {
        out.flush();
        throw new IllegalArgumentException("triple " + position + ": " + e.getMessage(), e);
      }
    }
    out.flush();
  }
}
