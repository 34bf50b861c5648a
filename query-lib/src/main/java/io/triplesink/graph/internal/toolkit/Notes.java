package io.triplesink.graph.internal.toolkit;

import static io.triplesink.graph.internal.toolkit.Bookkeeping.STATE;
import static java.util.stream.Collectors.toMap;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/** The names and values in one scope of {@code triplesink_state}. A scope holds no user's text. */
public record Notes(Keyspace keyspace, String scope) {
  /** All of them, in one try. */
  public CompletableFuture<Map<String, String>> read() {
    return keyspace.cql().rows(keyspace.cql().statement(select())).thenApply(Notes::byName);
  }

  /** Those of some names that are there, as of now. */
  public Map<String, String> get(Collection<String> names) {
    return byName(keyspace.cql().rowsIn(List.of(select() + " AND name IN ?"), names));
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(get(List.of(name)).get(name));
  }

  public void put(String name, String value) {
    put(List.of(name), value, WallClock.stamp(), 0);
  }

  /** Gives some names a value at a stamp, for some seconds, or with 0 for good. */
  public void put(Collection<String> names, String value, long stamp, int seconds) {
    Map<String, Optional<?>> columns = Map.of("value", Optional.of(value));
    Function<String, Mutation> update =
        name -> keyspace.mutations().update(STATE, List.of(scope, name), stamp, seconds, columns);
    keyspace.send(names.stream().map(update).toList());
  }

  public void deleteIf(Predicate<String> chosen) {
    delete(Futures.await(read()).keySet().stream().filter(chosen).toList(), WallClock.stamp());
  }

  public void delete(Collection<String> names, long stamp) {
    Function<String, List<TableRow>> row =
        name -> List.of(new TableRow(STATE, List.of(scope, name, "")));
    keyspace.send(keyspace.mutations().removals(Stamps.of(names, any -> stamp), row));
  }

  /**
   * Makes some changes, if some names have the values expected, and tells whether it has. An empty
   * value stands for none. A try that timed out may have been applied, and then its repetition is
   * not.
   */
  public boolean setIf(Map<String, String> expected, Map<String, String> changes) {
    Cql cql = keyspace.cql();
    String update =
        "UPDATE %s SET value = ? WHERE scope = '%s' AND name = ?".formatted(table(), scope);
    List<SimpleStatement> all = new ArrayList<>();
    for (Map.Entry<String, String> change : changes.entrySet()) {
      String before = expected.get(change.getKey());
      String condition =
          before == null ? "" : " IF value = " + (before.isEmpty() ? "null" : "'" + before + "'");
      String value = change.getValue().isEmpty() ? null : change.getValue();
      all.add(cql.statement(update + condition, value, change.getKey()));
    }
    ConsistencyLevel serial = all.get(0).getSerialConsistencyLevel();
    return cql.execute(cql.batch(BatchType.UNLOGGED, all).setSerialConsistencyLevel(serial))
        .wasApplied();
  }

  /** Sets a value unless there is one, and returns the one that there now is. */
  public String putFirst(String name, String value) {
    return setIf(Map.of(name, ""), Map.of(name, value)) ? value : get(name).orElseThrow();
  }

  private String select() {
    return "SELECT name, value FROM " + table() + " WHERE scope = '" + scope + "'";
  }

  private String table() {
    return keyspace.nameOf(STATE);
  }

  private static Map<String, String> byName(List<Row> rows) {
    return rows.stream().collect(toMap(row -> Cql.text(row, 0), row -> Cql.text(row, 1)));
  }

  public void delete(String name) {
    delete(List.of(name), WallClock.stamp());
  }
}
