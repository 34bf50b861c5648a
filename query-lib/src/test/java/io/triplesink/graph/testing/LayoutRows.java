package io.triplesink.graph.testing;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Triple;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A table for which the tests have no description of their own, read and written as its layout
 * says.
 */
record LayoutRows(Database db, String keyspace, Layout layout, Table table) {
  static Optional<LayoutRows> of(Database db, String keyspace, String label) {
    return Database.engines().stream()
        .filter(any -> !label.matches("(triples|sharded|quads).*"))
        .flatMap(
            layout ->
                layout.tables().stream().map(table -> new LayoutRows(db, keyspace, layout, table)))
        .filter(rows -> rows.table().label().equals(label))
        .findFirst();
  }

  Set<Triple> triples(String collection) {
    List<Column> columns = table.columns();
    return db.run("SELECT " + Column.names(columns) + " FROM " + table.in(keyspace)).all().stream()
        .map(row -> IntStream.range(0, columns.size()).mapToObj(row::getObject).toList())
        .map(values -> layout.decode(new TableRow(table, values)))
        .filter(claim -> claim.collection().equals(collection))
        .map(StoredClaim::triple)
        .collect(toSet());
  }

  void put(String collection, Triple triple, long stamp) {
    String markers = "?" + ", ?".repeat(table.columns().size() - 1);
    db.run(
        "INSERT INTO %s (%s) VALUES (%s) USING TIMESTAMP %d"
            .formatted(table.in(keyspace), Column.names(table.columns()), markers, stamp),
        row(collection, triple).values().toArray());
  }

  void delete(String collection, Triple triple) {
    List<Column> key = table.key().columns();
    String where = key.stream().map(each -> each.name() + " = ?").collect(joining(" AND "));
    db.run(
        "DELETE FROM " + table.in(keyspace) + " WHERE " + where,
        row(collection, triple).valuesOf(key).toArray());
  }

  private TableRow row(String collection, Triple triple) {
    return layout.rows(new StoredClaim(collection, triple)).get(layout.tables().indexOf(table));
  }
}
