package io.triplesink.graph.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.cql.Names;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Builds the statements that change the tables of triples. */
public final class Mutations {
  private final Cql cql;
  private final Names names;
  private final Placement placement;

  public Mutations(Keyspace keyspace) {
    this.cql = keyspace.cql();
    this.names = keyspace.names();
    this.placement = new Placement(keyspace);
  }

  /**
   * Inserts each claim, at its stamp, into the layouts' tables of one step. What has to land before
   * those rows is sent now.
   */
  List<Mutation> inserts(
      Map<TripleRow, Long> quads, List<Layout> layouts, Step step, Sender sender) {
    Batch early = new Batch(this::insert);
    Batch batch = new Batch(this::insert);
    if (!quads.isEmpty()) {
      layouts.forEach(layout -> placement.place(layout, step, quads, early, batch));
      sender.send(early.mutations());
    }
    return batch.mutations();
  }

  /**
   * Removes each claim from every place in those tables, since an older insert may yet go to any.
   */
  List<Mutation> removals(Map<TripleRow, Long> quads, List<Layout> layouts, Step step) {
    return removals(quads, layouts, step, (layout, table) -> table.key().columns());
  }

  private List<Mutation> removals(
      Map<TripleRow, Long> quads,
      List<Layout> layouts,
      Step step,
      BiFunction<Layout, Table, List<Column>> key) {
    List<Mutation> mutations = new ArrayList<>();
    for (Layout layout : layouts) {
      Batch batch = new Batch(table -> delete(table, key.apply(layout, table)));
      quads.forEach(
          (quad, stamp) -> {
            for (TableRow row : step.rows(layout, quad)) {
              if (row.fits()) {
                batch.accept(row, stamp);
                layout.overflows(row).forEach(place -> batch.accept(place.row(), stamp));
              }
            }
          });
      mutations.addAll(batch.mutations());
    }
    return mutations;
  }

  /** The same for all the claims of each triple, as far as their keys let one tombstone do that. */
  List<Mutation> erasures(Map<TripleRow, Long> triples, List<Layout> layouts, Step step) {
    return removals(triples, layouts, step, Layout::keyOfTriple);
  }

  /** Inserts rows that belong to no layout. */
  List<Mutation> insertRows(List<TableRow> rows, ToLongFunction<TableRow> stamps) {
    return each(this::insert, rows, stamps);
  }

  List<Mutation> removeRows(List<TableRow> rows, ToLongFunction<TableRow> stamps) {
    return each(table -> delete(table, table.key().columns()), rows, stamps);
  }

  private List<Mutation> each(
      Function<Table, String> query, List<TableRow> rows, ToLongFunction<TableRow> stamps) {
    Batch batch = new Batch(query);
    rows.forEach(row -> batch.accept(row, stamps.applyAsLong(row)));
    return batch.mutations();
  }

  /** Deletes whole partitions at a stamp. */
  public List<Mutation> deletions(List<Partition> partitions, long stamp) {
    Map<String, PreparedStatement> deletes = new HashMap<>();
    List<Mutation> mutations = new ArrayList<>();
    for (Partition partition : partitions) {
      Table table = partition.table();
      PreparedStatement delete =
          deletes.computeIfAbsent(
              table.name(), name -> cql.prepare(delete(table, table.key().partition())));
      mutations.add(deletion(table, delete, partition.key(), stamp));
    }
    return mutations;
  }

  /** Deletes at a stamp the rows of a select that fixes the first columns of their key. */
  public Mutation deletion(Select range, long stamp) {
    Table table = range.table();
    List<Column> prefix = table.key().columns().stream().takeWhile(range::fixes).toList();
    List<Object> key =
        prefix.stream().map(column -> requireNonNull(range.fixed().get(column.name()))).toList();
    return deletion(table, cql.prepare(delete(table, prefix)), key, stamp);
  }

  private static Mutation deletion(
      Table table, PreparedStatement delete, List<Object> key, long stamp) {
    int partition = table.key().partition().size();
    int bytes = 0;
    for (Object value : key.subList(partition, key.size())) {
      // A range has two ends.
      bytes += 2 * value.toString().getBytes(UTF_8).length;
    }
    return new Mutation(
        table.name(),
        key.subList(0, partition),
        bytes,
        () -> delete.bind(Stream.concat(Stream.of(stamp), key.stream()).toArray()));
  }

  private String insert(Table table) {
    return "INSERT INTO %s (%s) VALUES (?%s) USING TIMESTAMP ?"
        .formatted(
            names.of(table),
            Column.names(table.columns()),
            ", ?".repeat(table.columns().size() - 1));
  }

  private String delete(Table table, List<Column> key) {
    return "DELETE FROM "
        + names.of(table)
        + " USING TIMESTAMP ? WHERE "
        + key.stream().map(column -> column.name() + " = ?").collect(joining(" AND "));
  }

  /** Gathers one kind of statement table by table, which is how the planner counts their size. */
  private final class Batch implements ObjLongConsumer<TableRow> {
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

    List<Mutation> mutations() {
      List<Mutation> mutations = new ArrayList<>();
      tables.values().forEach(table -> table.addTo(mutations));
      return mutations;
    }
  }
}
