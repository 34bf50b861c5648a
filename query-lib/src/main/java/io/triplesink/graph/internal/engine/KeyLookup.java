package io.triplesink.graph.internal.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.TupleType;
import io.triplesink.graph.internal.cql.Chunks;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Key;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a table for rows by their keys. */
public record KeyLookup(Keyspace keyspace, Table table) {
  private static final int ROWS_PER_REQUEST = 20;

  /**
   * The stamp of each of some rows, which is 0 if the table keeps none, or null if it is not there.
   */
  public Function<TableRow, @Nullable Long> stamps(Collection<TableRow> rows) {
    Cql cql = keyspace.cql();
    Key key = table.key();
    List<Column> columns = key.columns();
    String where = key.partition().stream().map(c -> c.name() + " = ? AND ").collect(joining());
    PreparedStatement select =
        cql.prepare(
            "SELECT %s%s FROM %s WHERE %s(%s) IN ?"
                .formatted(
                    Column.names(columns),
                    table.stamp().map(stamp -> ", " + stamp).orElse(""),
                    keyspace.names().of(table),
                    where,
                    Column.names(key.clustering())));
    List<List<TableRow>> requests =
        rows.stream()
            .distinct()
            .filter(TableRow::fits)
            .collect(groupingBy(row -> row.partition().key()))
            .values()
            .stream()
            .flatMap(partition -> Chunks.of(partition, ROWS_PER_REQUEST).stream())
            .toList();
    Map<List<Object>, Long> found = new HashMap<>();
    for (List<Row> reply : cql.forEach(requests, each -> cql.sendForRows(bind(select, each)))) {
      for (Row row : reply) {
        found.put(
            IntStream.range(0, columns.size()).mapToObj(row::getObject).toList(),
            row.size() > columns.size() ? row.getLong(columns.size()) : 0);
      }
    }
    return row -> found.get(row.valuesOf(columns));
  }

  private BoundStatement bind(PreparedStatement select, List<TableRow> rows) {
    List<Object> values = new ArrayList<>(rows.get(0).partition().key());
    ListType list = (ListType) select.getVariableDefinitions().get(values.size()).getType();
    TupleType key = (TupleType) list.getElementType();
    values.add(
        rows.stream()
            .map(row -> key.newValue(row.valuesOf(table.key().clustering()).toArray()))
            .toList());
    return select.bind(values.toArray());
  }
}
