package io.triplesink.graph.internal.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.TupleType;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.cql.Chunks;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Key;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the tables, by key, which of them hold given claims now, where a lookup would find them. */
public record KeyLookups(Keyspace keyspace, List<Layout> layouts) {
  private static final int ROWS_PER_REQUEST = 20;

  /**
   * The tables that hold a claim.
   *
   * @param stamp the highest that any of them has for it, or 0
   */
  public record Holders(List<Table> tables, long stamp) {
    private static final Holders NONE = new Holders(List.of(), 0);

    private Holders and(Table table, long written) {
      long highest = table.role() == Table.Role.SOURCES ? stamp : Math.max(stamp, written);
      return new Holders(Stream.concat(tables.stream(), Stream.of(table)).toList(), highest);
    }

    /** Whether it is only listed under its source, which proves nothing. */
    public boolean isStale() {
      return tables.stream().allMatch(table -> table.role() == Table.Role.SOURCES);
    }
  }

  /** Those of the claims that some tables hold and others lack. */
  public Map<TripleRow, Holders> differing(Collection<TripleRow> rows) {
    List<Table> tables = Layouts.tablesOf(layouts);
    Map<TripleRow, Holders> holders = holders(rows);
    holders
        .entrySet()
        .removeIf(
            e ->
                e.getValue().isStale()
                    || e.getValue().tables().size()
                        == tables.stream().filter(table -> table.takes(e.getKey())).count());
    if (layouts.size() > 1) {
      layouts.forEach(each -> excuse(each, holders));
    }
    return holders;
  }

  /** Leaves out the claims that each layout holds whole, though not by one name or spelling. */
  private void excuse(Layout loose, Map<TripleRow, Holders> differing) {
    Function<TripleRow, List<TripleRow>> spellings =
        new StoredClaims(keyspace, loose).spellingsOf(differing.keySet());
    Map<TripleRow, List<TripleRow>> forms = new HashMap<>();
    for (TripleRow claim : differing.keySet()) {
      List<TripleRow> others = new ArrayList<>(spellings.apply(claim));
      if (!others.isEmpty()) {
        for (Triple alias : loose.aliases(claim.triple())) {
          others.add(new TripleRow(claim.collection(), alias, claim.source()));
        }
        forms.put(claim, others);
      }
    }
    Map<TripleRow, Holders> held =
        holders(forms.values().stream().flatMap(List::stream).collect(toSet()));
    for (Map.Entry<TripleRow, List<TripleRow>> form : forms.entrySet()) {
      TripleRow claim = form.getKey();
      List<Table> own = requireNonNull(differing.get(claim)).tables();
      Predicate<Layout> whole =
          layout ->
              Collections.disjoint(own, layout.tables())
                  ? form.getValue().stream().anyMatch(other -> isWhole(layout, other, held))
                  : isWhole(layout, claim, differing);
      if (layouts.stream().allMatch(whole)) {
        differing.remove(claim);
      }
    }
  }

  private static boolean isWhole(Layout layout, TripleRow claim, Map<TripleRow, Holders> held) {
    Stream<Table> wanted = layout.tables().stream().filter(table -> table.takes(claim));
    return held.containsKey(claim) && wanted.allMatch(held.get(claim).tables()::contains);
  }

  /** Those of the claims that any table holds. */
  public Map<TripleRow, Holders> holders(Collection<TripleRow> rows) {
    Map<TripleRow, Holders> holders = new LinkedHashMap<>();
    for (Table table : Layouts.tablesOf(layouts)) {
      stamps(table, rows)
          .forEach(
              (row, stamp) ->
                  holders.put(row, holders.getOrDefault(row, Holders.NONE).and(table, stamp)));
    }
    return holders;
  }

  /** Those of the claims that one table holds. */
  public Set<TripleRow> in(Table table, Collection<TripleRow> quads) {
    return stamps(table, quads).keySet();
  }

  /** The same, each with its stamp, or with 0 if the table keeps none. */
  public Map<TripleRow, Long> stamps(Table table, Collection<TripleRow> quads) {
    Layout layout =
        layouts.stream().filter(each -> each.tables().contains(table)).findFirst().orElseThrow();
    Map<TripleRow, List<TableRow>> ahead = new LinkedHashMap<>();
    for (TripleRow quad : quads) {
      for (TableRow row : layout.canName(quad) ? layout.rows(quad) : List.<TableRow>of()) {
        if (row.table().equals(table) && row.fits()) {
          ahead.put(quad, places(layout, row));
        }
      }
    }
    Map<TripleRow, Long> found = new LinkedHashMap<>();
    while (!ahead.isEmpty()) {
      Function<TableRow, @Nullable Long> stored =
          stored(
              table,
              ahead.values().stream().flatMap(rows -> rows.stream().limit(2)).distinct().toList());
      ahead.forEach(
          (quad, rows) -> {
            Long stamp = stored.apply(rows.get(0));
            if (stamp != null) {
              found.merge(quad, stamp, Math::max);
            }
          });
      ahead.values().removeIf(rows -> rows.size() == 1 || stored.apply(rows.get(1)) == null);
      ahead.replaceAll((quad, rows) -> rows.subList(2, rows.size()));
    }
    return found;
  }

  /** A row at home, and then by turns a marker and the place that it leads to. */
  private static List<TableRow> places(Layout layout, TableRow home) {
    List<TableRow> places = new ArrayList<>(List.of(home));
    layout.overflows(home).forEach(place -> places.addAll(List.of(place.marker(), place.row())));
    return places;
  }

  /** The stamp of each of some rows, or null if it is not there. */
  private Function<TableRow, @Nullable Long> stored(Table table, List<TableRow> rows) {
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
        rows.stream().collect(groupingBy(row -> row.partition().key())).values().stream()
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

  private static BoundStatement bind(PreparedStatement select, List<TableRow> rows) {
    List<Object> values = new ArrayList<>(rows.get(0).partition().key());
    ListType list = (ListType) select.getVariableDefinitions().get(values.size()).getType();
    TupleType key = (TupleType) list.getElementType();
    values.add(
        rows.stream()
            .map(row -> key.newValue(row.valuesOf(row.table().key().clustering()).toArray()))
            .toList());
    return select.bind(values.toArray());
  }
}
