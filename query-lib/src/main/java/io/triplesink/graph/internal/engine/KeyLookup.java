package io.triplesink.graph.internal.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.TupleType;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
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
   * Each of some rows as it is stored, with its stamp if the table keeps one, or null if it is not
   * there.
   */
  public Function<TableRow, @Nullable TableRow> find(Collection<TableRow> rows) {
    Cql cql = keyspace.cql();
    Key key = table.key();
    List<Column> columns = table.columns();
    String where = key.partition().stream().map(c -> c.name() + " = ? AND ").collect(joining());
    String selected = Column.names(columns) + table.stamp().map(stamp -> ", " + stamp).orElse("");
    String among = "(" + Column.names(key.clustering()) + ") IN ?";
    String from = keyspace.nameOf(table);
    PreparedStatement select =
        cql.prepare("SELECT %s FROM %s WHERE %s".formatted(selected, from, where + among));
    List<List<TableRow>> requests = new ArrayList<>();
    rows.stream()
        .distinct()
        .filter(TableRow::fits)
        .collect(groupingBy(row -> row.partition().key()))
        .forEach((partition, own) -> requests.addAll(Chunks.of(own, ROWS_PER_REQUEST)));
    Map<List<Object>, TableRow> found = new HashMap<>();
    for (List<Row> reply : cql.forEach(requests, each -> cql.sendForRows(bind(select, each)))) {
      for (Row row : reply) {
        List<Object> values =
            IntStream.range(0, columns.size())
                .mapToObj(at -> requireNonNullElse(row.getObject(at), ""))
                .toList();
        TableRow stored =
            new TableRow(
                table, values, row.size() > columns.size() ? row.getLong(columns.size()) : 0);
        found.put(stored.valuesOf(key.columns()), stored);
      }
    }
    return row -> found.get(row.valuesOf(key.columns()));
  }

  private BoundStatement bind(PreparedStatement select, List<TableRow> rows) {
    List<Object> values = new ArrayList<>(rows.get(0).partition().key());
    ListType list = (ListType) select.getVariableDefinitions().get(values.size()).getType();
    TupleType key = (TupleType) list.getElementType();
    List<Column> clustering = table.key().clustering();
    values.add(rows.stream().map(row -> key.newValue(row.valuesOf(clustering).toArray())).toList());
    return select.bind(values.toArray());
  }
}
