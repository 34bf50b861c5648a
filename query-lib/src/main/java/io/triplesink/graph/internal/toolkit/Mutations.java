package io.triplesink.graph.internal.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.graph.internal.claim.PackedTexts;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the statements that change tables. */
public record Mutations(Cql cql, String keyspace) {
  /** Inserts the rows of some things, each at its thing's stamp. */
  public <T> List<Mutation> inserts(Map<T, Long> stamps, Function<T, List<TableRow>> rows) {
    return inserts().addAll(stamps, rows);
  }

  /** The same for rows that come one by one. */
  public Batch inserts() {
    return new Batch(table -> RowStatement.insert(keyspace, table));
  }

  /** Removes the rows of some things. A row whose key is too long was never stored. */
  public <T> List<Mutation> removals(Map<T, Long> stamps, Function<T, List<TableRow>> rows) {
    return removals(stamps, rows, Integer.MAX_VALUE);
  }

  /** Removes all the rows that share the first few columns of their key with those. */
  public <T> List<Mutation> removals(
      Map<T, Long> stamps, Function<T, List<TableRow>> rows, int columns) {
    return new Batch(table -> RowStatement.delete(keyspace, table, columns))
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
    String set =
        String.join(" = ?, ", ordered.keySet())
            + " = ?"
            + RowStatement.where(table.key().columns());
    PreparedStatement update =
        cql.prepare("UPDATE " + table.in(keyspace) + " USING TIMESTAMP ? AND TTL ? SET " + set);
    List<@Nullable Object> values = new ArrayList<>(List.of(stamp, seconds));
    ordered.values().forEach(value -> values.add(value.orElse(null)));
    int bytes =
        bytes(values) + bytes(key.subList(1, key.size())) + Mutation.CELL_OVERHEAD * columns.size();
    values.addAll(key);
    return new Mutation(
        table.name(),
        new PartitionKey(key.get(0), null),
        1,
        bytes,
        () -> List.of(update.bind(values.toArray())));
  }

  /** Deletes at a stamp the rows of a select that fixes the first columns of their key. */
  public Mutation deletion(Select range, long stamp) {
    Table table = range.table();
    List<Column> prefix = table.key().columns().stream().takeWhile(range::fixes).toList();
    List<Object> key =
        prefix.stream().map(column -> requireNonNull(range.fixed().get(column.name()))).toList();
    PreparedStatement delete =
        cql.prepare(RowStatement.delete(keyspace, table, prefix.size()).one().apply(Set.of()));
    int partition = table.key().partition().size();
    // A range has two ends.
    int bytes = 2 * key.stream().skip(partition).mapToInt(Mutations::bytes).sum();
    Object[] values = Stream.concat(Stream.of(stamp), key.stream()).toArray();
    return new Mutation(
        table.name(),
        PartitionKey.of(key, IntStream.range(0, partition).toArray()),
        1,
        bytes,
        () -> List.of(delete.bind(values)));
  }

  private static int bytes(Object value) {
    return value.toString().getBytes(UTF_8).length;
  }

  /** Gathers the rows for one kind of statement. */
  public final class Batch implements ObjLongConsumer<TableRow> {
    private final Function<Table, RowStatement> statement;
    private final Map<String, TableMutations> tables = new LinkedHashMap<>();
    private final PackedTexts values = new PackedTexts();

    Batch(Function<Table, RowStatement> statement) {
      this.statement = statement;
    }

    @Override
    public void accept(TableRow row, long stamp) {
      TableMutations table = tables.get(row.table().name());
      if (table == null) {
        table = new TableMutations(cql, statement.apply(row.table()), values);
        tables.put(row.table().name(), table);
      }
      table.add(row.values(), stamp);
    }

    private <T> List<Mutation> addAll(Map<T, Long> stamps, Function<T, List<TableRow>> rows) {
      stamps.forEach((thing, stamp) -> add(rows.apply(thing), stamp));
      return mutations();
    }

    private void add(List<TableRow> rows, long stamp) {
      for (int i = 0; i < rows.size(); i++) {
        accept(rows.get(i), stamp);
      }
    }

    public List<Mutation> mutations() {
      List<Mutation> mutations = new ArrayList<>();
      tables.values().forEach(table -> table.moveTo(mutations));
      return mutations;
    }
  }
}
