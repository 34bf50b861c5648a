package io.triplesink.graph.internal.engine.words;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads and writes {@code triplesink_word_fences}. */
public record WordFences(Keyspace keyspace) {
  private static final long UNFILLED = 1;
  private static final long FILLED = 2;

  /** The fences of some collections, as they are now. */
  public Function<String, WordFence> read(Set<String> collections) {
    Map<String, WordFence> fences = new HashMap<>();
    keyspace
        .cql()
        .rowsIn(List.of(select() + " WHERE collection IN ?"), collections)
        .forEach(row -> fences.put(Cql.text(row, 0), fence(row)));
    return collection -> fences.getOrDefault(collection, WordFence.NONE);
  }

  /** One collection's, in one try, for a caller that is waiting. */
  public WordFence lookUp(String collection) {
    Cql cql = keyspace.cql();
    PreparedStatement one = Futures.await(cql.prepareAsync(select() + " WHERE collection = ?"));
    List<Row> rows = Futures.await(cql.rows(one.bind(collection)));
    return rows.isEmpty() ? WordFence.NONE : fence(rows.get(0));
  }

  /** The collections that have triples from before the index, in order. */
  public List<String> unfilled() {
    return keyspace.cql().all(keyspace.cql().statement(select())).stream()
        .filter(row -> fence(row).unfilled())
        .map(row -> Cql.text(row, 0))
        .sorted()
        .toList();
  }

  public void raise(Map<String, Long> stamps) {
    set("raised", stamps);
  }

  public void open(String collection, int segments) {
    set("segments", Map.of(collection, (long) segments));
  }

  /** Has no effect on a collection that was ever filled. */
  public void markUnfilled(Set<String> collections) {
    set("filled", Stamps.of(collections, any -> UNFILLED));
  }

  public void markFilled(String collection) {
    set("filled", Map.of(collection, FILLED));
  }

  private void set(String column, Map<String, Long> values) {
    keyspace.send(
        new Fences<String>(keyspace, Bookkeeping.WORD_FENCES, name -> name)
            .setting(column, values, 0));
  }

  private static WordFence fence(Row row) {
    return new WordFence(
        row.getLong(1), (int) Math.max(1, row.getLong(2)), row.getLong(3) == UNFILLED);
  }

  private String select() {
    return "SELECT collection, raised, segments, filled FROM "
        + keyspace.nameOf(Bookkeeping.WORD_FENCES);
  }
}
