package io.triplesink.graph.internal.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the statements that change tables. */
public record Mutations(Cql cql, String keyspace) {
  /** Inserts the rows of some things, each at its thing's stamp. */
  public <T> List<Mutation> inserts(Map<T, Long> stamps, Function<T, List<TableRow>> rows) {
    return new Batch(this::insert).addAll(stamps, rows);
  }

  /** The same for rows that come one by one. */
  public Batch inserts() {
    return new Batch(this::insert);
  }

  /** Removes the rows of some things. A row whose key is too long was never stored. */
  public <T> List<Mutation> removals(Map<T, Long> stamps, Function<T, List<TableRow>> rows) {
    return removals(stamps, rows, Integer.MAX_VALUE);
  }

  /** Removes all the rows that share the first few columns of their key with those. */
  public <T> List<Mutation> removals(
      Map<T, Long> stamps, Function<T, List<TableRow>> rows, int columns) {
    return new Batch(table -> delete(table, table.key().columns().stream().limit(columns).toList()))
        .addAll(stamps, rows.andThen(all -> all.stream().filter(TableRow::fits).toList()));
  }

  /**
   * Sets some columns of a row.
   *
   * @param seconds after which they expire, or 0 for never
   */
  public Mutation update(
      Table table, List<String> key, long stamp, int seconds, Map<String, Optional<?>> columns) {
    Map<String, Optional<?>> ordered = new TreeMap<>(columns);
    String set = String.join(" = ?, ", ordered.keySet()) + " = ?" + where(table.key().columns());
    PreparedStatement update =
        cql.prepare("UPDATE " + table.in(keyspace) + " USING TIMESTAMP ? AND TTL ? SET " + set);
    List<@Nullable Object> values = new ArrayList<>(List.of(stamp, seconds));
    ordered.values().forEach(value -> values.add(value.orElse(null)));
    int bytes =
        bytes(values) + bytes(key.subList(1, key.size())) + Mutation.CELL_BYTES * columns.size();
    values.addAll(key);
    return new Mutation(
        table.name(), key.subList(0, 1), bytes, () -> update.bind(values.toArray()));
  }

  /** Deletes at a stamp the rows of a select that fixes the first columns of their key. */
  public Mutation deletion(Select range, long stamp) {
    Table table = range.table();
    List<Column> prefix = table.key().columns().stream().takeWhile(range::fixes).toList();
    List<Object> key =
        prefix.stream().map(column -> requireNonNull(range.fixed().get(column.name()))).toList();
    PreparedStatement delete = cql.prepare(delete(table, prefix));
    int partition = table.key().partition().size();
    // A range has two ends.
    int bytes = 2 * key.stream().skip(partition).mapToInt(Mutations::bytes).sum();
    Object[] values = Stream.concat(Stream.of(stamp), key.stream()).toArray();
    return new Mutation(table.name(), key.subList(0, partition), bytes, () -> delete.bind(values));
  }

  private static int bytes(Object value) {
    return value.toString().getBytes(UTF_8).length;
  }

  private String insert(Table table) {
    String into = table.in(keyspace) + " (" + Column.names(table.columns()) + ")";
    String markers = "?" + ", ?".repeat(table.columns().size() - 1);
    return "INSERT INTO " + into + " VALUES (" + markers + ") USING TIMESTAMP ?";
  }

  private String delete(Table table, List<Column> key) {
    return "DELETE FROM " + table.in(keyspace) + " USING TIMESTAMP ?" + where(key);
  }

  private static String where(List<Column> key) {
    return key.stream().map(each -> each.name() + " = ?").collect(joining(" AND ", " WHERE ", ""));
  }

  /** Gathers one kind of statement table by table, which is how the planner counts their size. */
  public final class Batch implements ObjLongConsumer<TableRow> {
    private final Function<Table, String> query;
    private final Map<String, TableMutations> tables = new LinkedHashMap<>();
    private final Encoder encoder = new Encoder();

    Batch(Function<Table, String> query) {
      this.query = query;
    }

    @Override
    public void accept(TableRow row, long stamp) {
      Table table = row.table();
      tables
          .computeIfAbsent(
              table.name(), name -> new TableMutations(table, cql.prepare(query.apply(table))))
          .add(row.values(), encoder.encode(row.values()), stamp);
    }

    private <T> List<Mutation> addAll(Map<T, Long> stamps, Function<T, List<TableRow>> rows) {
      stamps.forEach((thing, stamp) -> rows.apply(thing).forEach(row -> accept(row, stamp)));
      return mutations();
    }

    public List<Mutation> mutations() {
      List<Mutation> mutations = new ArrayList<>();
      tables.values().forEach(table -> table.addTo(mutations));
      return mutations;
    }
  }
}
