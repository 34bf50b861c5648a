package io.triplesink.graph.internal.engine.plain;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tables that each hold every triple as the same four text columns, under a key of their own. The
 * <em>manifest</em> is keyed by collection. An <em>index</em> is keyed by collection and by s, p or
 * o, so only the manifest can tell which partitions a collection has there.
 *
 * @param tables the manifest first
 * @param routes the table for each lookup
 */
public record PlainLayout(
    String name, String description, List<Table> tables, Function<Lookup, Table> routes)
    implements Layout {
  public static final String COLUMNS = "collection, s, p, o";

  private static final Key BY_COLLECTION = Key.of("collection", "s, p, o");
  private static final Table MANIFEST =
      new Table("triples_collection", Table.Role.MANIFEST, COLUMNS, BY_COLLECTION);
  private static final Table BY_S = index("s", "p, o");
  private static final Table BY_P = index("p", "o, s");
  private static final Table BY_O = index("o", "s, p");
  private static final List<Table> FOUR = List.of(MANIFEST, BY_S, BY_P, BY_O);
  private static final Table SINGLE =
      new Table("triples", Table.Role.MANIFEST, COLUMNS, BY_COLLECTION).withIndexes("s, p, o");

  /** A manifest, and an index table for each of subject, predicate and object. */
  public static final Layout FOUR_TABLE =
      new PlainLayout("four_table", "the four tables", FOUR, PlainLayout::route);

  /** One table, which serves p and o through secondary indexes, and has to filter for po and os. */
  public static final Layout LEGACY =
      new PlainLayout("legacy", "the legacy table", List.of(SINGLE), lookup -> SINGLE);

  @Override
  public TableEngine open(Keyspace keyspace) {
    return new PlainEngine(keyspace, this);
  }

  @Override
  public List<TableRow> rows(StoredClaim claim, Predicate<Table> wanted) {
    Triple triple = claim.triple();
    List<Object> values = List.of(claim.collection(), triple.s(), triple.p(), triple.o());
    List<TableRow> rows = new ArrayList<>(tables.size());
    for (Table table : tables) {
      if (wanted.test(table)) {
        rows.add(new TableRow(table, values));
      }
    }
    return rows;
  }

  @Override
  public StoredClaim decode(TableRow row) {
    return new StoredClaim(row.text(0), new Triple(row.text(1), row.text(2), row.text(3)));
  }

  @Override
  public Plan plan(String collection, TriplePattern pattern) {
    Table table = routes.apply(pattern.lookup());
    return new Plan(table.name(), List.of(select(table, collection, pattern)), true);
  }

  @Override
  public Optional<Plan> ofSubjects(
      String collection, List<String> subjects, TriplePattern pattern) {
    boolean keyed = pattern.p() != null || pattern.o() == null;
    Filter listed = new Filter.OneOf(subjects.stream().sorted(Filter::compare).toList());
    return Optional.of(select(BY_S, collection, pattern).reading(Select.Extent.SOME_ROWS))
        .filter(select -> keyed && tables.contains(BY_S))
        .flatMap(select -> select.narrowed("s", listed))
        .map(Plan::of);
  }

  @Override
  public Optional<Plan> pastPredicate(String collection, String subject, String predicate) {
    Select all = plan(collection, new TriplePattern(subject, null, null)).parts().get(0);
    return all.narrowed("p", Filter.after(predicate)).map(Plan::of);
  }

  @Override
  public List<Partition> partitions(String collection) {
    return List.of(new Partition(tables.get(0), List.of(collection)));
  }

  @Override
  public String toString() {
    return description;
  }

  private static Select select(Table table, String collection, TriplePattern pattern) {
    Map<String, Object> fixed = new HashMap<>();
    fixed.put("collection", collection);
    fixed.compute("s", (column, none) -> pattern.s());
    fixed.compute("p", (column, none) -> pattern.p());
    fixed.compute("o", (column, none) -> pattern.o());
    return new Select(table, fixed);
  }

  private static Table index(String cell, String clustering) {
    return new Table(
        "triples_" + cell, Table.Role.INDEX, COLUMNS, Key.of("collection, " + cell, clustering));
  }

  private static Table route(Lookup lookup) {
    return switch (lookup) {
      case ALL, SPO -> MANIFEST;
      case S, SP -> BY_S;
      case P, PO -> BY_P;
      case O, OS -> BY_O;
    };
  }
}
