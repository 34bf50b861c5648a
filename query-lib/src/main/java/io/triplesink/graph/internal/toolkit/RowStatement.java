package io.triplesink.graph.internal.toolkit;

import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The CQL that inserts or deletes a table's rows.
 *
 * @param keys the clustering columns that it names
 * @param plain the other columns that it sets
 * @param one the statement for one row, given the text columns that are empty. Those are not sent,
 *     which saves both sides some work on every row.
 * @param several that for rows of one partition which differ only in their keys, if CQL has one.
 *     Cassandra spends a quarter less on such a row.
 */
record RowStatement(
    Table table,
    List<Column> keys,
    List<Column> plain,
    Function<Set<Column>, String> one,
    @Nullable String several) {
  /**
   * Only a row that has a plain cell can be made by an update, which alone takes a list of keys.
   */
  static RowStatement insert(String keyspace, Table table) {
    List<Column> keys = table.key().clustering();
    List<Column> all = table.columns();
    List<Column> plain =
        all.stream().filter(each -> !table.key().columns().contains(each)).toList();
    Function<Set<Column>, String> insert =
        empty ->
            "INSERT INTO %s (%s) VALUES (%s) USING TIMESTAMP ?"
                .formatted(
                    table.in(keyspace),
                    Column.names(all),
                    all.stream()
                        .map(each -> empty.contains(each) ? "''" : "?")
                        .collect(joining(", ")));
    String update =
        "UPDATE " + table.in(keyspace) + " USING TIMESTAMP ? SET " + equal(plain, ", ") + in(table);
    return new RowStatement(
        table, keys, plain, insert, plain.isEmpty() || keys.isEmpty() ? null : update);
  }

  /** Deletes the rows that share the first so many columns of their key. */
  static RowStatement delete(String keyspace, Table table, int columns) {
    List<Column> key = table.key().columns().stream().limit(columns).toList();
    List<Column> keys = key.subList(table.key().partition().size(), key.size());
    String delete = "DELETE FROM " + table.in(keyspace) + " USING TIMESTAMP ?";
    boolean ofRows = !keys.isEmpty() && keys.equals(table.key().clustering());
    return new RowStatement(
        table, keys, List.of(), empty -> delete + where(key), ofRows ? delete + in(table) : null);
  }

  static String where(List<Column> key) {
    return " WHERE " + equal(key, " AND ");
  }

  /** The columns of a row outside its partition key. */
  List<Column> cells() {
    return Stream.concat(keys.stream(), plain.stream()).toList();
  }

  /** What Cassandra counts for a row whose keys and plain cells have some bytes. */
  int cellBytes(int keyBytes, int plainBytes) {
    // A range has two ends.
    int ends = keys.size() < table.key().clustering().size() ? 2 : 1;
    return ends * keyBytes + plainBytes + Mutation.CELL_OVERHEAD * plain.size();
  }

  private static String in(Table table) {
    String keys = Column.names(table.key().clustering());
    return where(table.key().partition()) + " AND (" + keys + ") IN ?";
  }

  private static String equal(List<Column> columns, String between) {
    return columns.stream().map(each -> each.name() + " = ?").collect(joining(between));
  }
}
