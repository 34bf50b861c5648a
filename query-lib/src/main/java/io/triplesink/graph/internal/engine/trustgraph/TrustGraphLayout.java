package io.triplesink.graph.internal.engine.trustgraph;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Spelling;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.KeyOrder;
import io.triplesink.graph.internal.toolkit.rows.Markers;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of TrustGraph 2.x, in which a graph is a source. A manifest is in order of graph, and
 * one index has a claim under its subject, its predicate, its object and its graph.
 */
public record TrustGraphLayout() implements SourcedLayout {
  private static final String COLUMNS = "collection, d, s, p, o, otype, dtype, lang";

  private static final int GRAPHS_IN_A_READ = 16;
  static final Table MANIFEST =
      new Table(
          "quads_by_collection",
          Table.Role.MANIFEST,
          COLUMNS,
          Key.of("collection", "d, s, p, o, otype, dtype, lang"));
  private static final Table BY_S = index("S");
  private static final Table BY_P = index("P");
  private static final Table BY_O = index("O");
  private static final Table BY_G = index("G");
  private static final List<Table> TABLES = List.of(MANIFEST, BY_S, BY_P, BY_O, BY_G);

  private static Table index(String role) {
    Key key = Key.of("collection, entity", "role, p, otype, s, o, d, dtype, lang");
    return new Table("quads_by_entity", Table.Role.INDEX, COLUMNS + ", entity, role", key)
        .with(new Table.Part(role, role.equals("G")));
  }

  /** The layout, if this is its name or that of its first table. */
  public static Optional<Layout> named(String name) {
    return Optional.<Layout>of(new TrustGraphLayout())
        .filter(layout -> name.equals(layout.name()) || name.equals(MANIFEST.name()));
  }

  @Override
  public String name() {
    return "trustgraph2";
  }

  @Override
  public String schemaFile() {
    return "schema-trustgraph2.cql";
  }

  @Override
  public List<Table> tables() {
    return TABLES;
  }

  @Override
  public void check(StoredClaim claim) {
    Keys.checkLargest(claim.collection(), claim.triple());
    checkProperties(claim);
    if (!rows(claim).stream().allMatch(TableRow::fits)) {
      throw new IllegalArgumentException(
          "its cells and source together are over Cassandra's key limit of 65,535 bytes in "
              + this
              + " (the sharded layout holds objects of up to 4 MiB)");
    }
  }

  @Override
  public TableEngine open(Keyspace keyspace) {
    return new TrustGraphEngine(keyspace, this);
  }

  @Override
  public boolean holdsAnyLiteral() {
    return true;
  }

  @Override
  public List<String> spellingOf(StoredClaim claim) {
    return claim.spelling() instanceof Verbatim v
        ? List.of(v.s(), v.p(), v.o(), v.otype(), v.dtype(), v.lang())
        : List.of();
  }

  @Override
  public @Nullable Spelling spelling(List<String> v) {
    return v.isEmpty()
        ? null
        : new Verbatim(v.get(0), v.get(1), v.get(2), v.get(3), v.get(4), v.get(5));
  }

  @Override
  public List<Triple> foundBy(StoredClaim claim) {
    return Verbatim.of(claim).aliases();
  }

  @Override
  public StoredClaim asRead(StoredClaim claim) {
    return claim.with(Verbatim.of(claim).triple());
  }

  /** A match has the pattern's own cells, where they are stored alike. */
  @Override
  public List<StoredClaim> matches(List<TableRow> rows, TriplePattern pattern) {
    List<StoredClaim> matches = new ArrayList<>();
    for (TableRow row : rows) {
      StoredClaim claim = decode(row);
      Triple read = claim.triple();
      Triple asked =
          new Triple(
              requireNonNullElse(pattern.s(), read.s()),
              requireNonNullElse(pattern.p(), read.p()),
              requireNonNullElse(pattern.o(), read.o()));
      if (asked.equals(read) || Verbatim.of(read).aliases().contains(asked)) {
        matches.add(new StoredClaim(claim.collection(), asked, claim.source(), claim.spelling()));
      }
    }
    return matches;
  }

  @Override
  public List<TableRow> rows(StoredClaim claim, Predicate<Table> wanted) {
    Verbatim v = Verbatim.of(claim);
    String graph = claim.source();
    List<Object> values =
        List.of(claim.collection(), graph, v.s(), v.p(), v.o(), v.otype(), v.dtype(), v.lang());
    List<TableRow> rows = new ArrayList<>(TABLES.size());
    if (wanted.test(MANIFEST)) {
      rows.add(new TableRow(MANIFEST, values));
    }
    List<String> entities = List.of(v.s(), v.p(), v.o(), graph);
    for (int i = 0; i < entities.size(); i++) {
      Table index = TABLES.get(1 + i);
      if (index.takes(claim) && wanted.test(index)) {
        rows.add(row(index, values, entities.get(i)));
      }
    }
    return rows;
  }

  @Override
  public StoredClaim decode(TableRow row) {
    Verbatim stored = verbatim(row);
    Triple triple = stored.triple();
    return new StoredClaim(row.text(0), triple, row.text(1), stored.unlessImpliedBy(triple));
  }

  @Override
  public String sourceOf(TableRow row) {
    return row.text(1);
  }

  @Override
  public Plan plan(String collection, TriplePattern pattern) {
    Select select = select(collection, pattern);
    return new Plan(
        "QUADS",
        List.of(select),
        isExact(pattern),
        null,
        (read, atStart) -> new FirstClaims(read, atStart, View.ALL));
  }

  @Override
  public Plan viewed(Plan triples, View view, boolean withProperties) {
    return new Plan(
        triples.name(),
        triples.parts(),
        triples.exact(),
        new KeyOrder(),
        (read, atStart) -> new FirstClaims(read, atStart, view));
  }

  @Override
  public Plan listings(String collection) {
    return claims(collection, TriplePattern.ANY);
  }

  @Override
  public Plan ofSources(Plan all, Collection<String> names) {
    return all.with(
        Chunks.of(names.stream().sorted(Filter::compare).toList(), GRAPHS_IN_A_READ).stream()
            .flatMap(some -> all.narrowed("d", new Filter.OneOf(some)).parts().stream())
            .toList());
  }

  @Override
  public Plan ofPrefix(Plan all, String prefix) {
    return all.narrowed("d", Filter.startingWith(prefix));
  }

  @Override
  public Plan claims(String collection, TriplePattern pattern) {
    return new Plan("QUAD_CLAIMS", List.of(select(collection, pattern)), isExact(pattern));
  }

  @Override
  public Plan bySource(SourceName source, TriplePattern pattern) {
    Map<String, Object> fixed = cells(pattern);
    fixed.putAll(range(source).fixed());
    return new Plan("QUAD_GRAPH", List.of(new Select(MANIFEST, fixed)), isExact(pattern));
  }

  @Override
  public Select range(SourceName source) {
    return new Select(MANIFEST, Map.of("collection", source.collection(), "d", source.source()));
  }

  @Override
  public Plan sources(String collection) {
    Select all = new Select(MANIFEST, Map.of("collection", collection));
    return new Plan("QUAD_GRAPHS", Graphs.after(all, "").toList(), true, new Graphs());
  }

  @Override
  public Optional<Plan> scan(Table table) {
    return Optional.of(
        table.isIndex()
            ? Plan.of(new Select(table, Map.of("role", table.part().name())))
            : Plan.whole(table));
  }

  @Override
  public List<Partition> partitions(String collection) {
    return List.of(new Partition(MANIFEST, List.of(collection)));
  }

  @Override
  public String toString() {
    return "the tables of TrustGraph 2.x";
  }

  static Verbatim verbatim(TableRow row) {
    return new Verbatim(
        row.text(2), row.text(3), row.text(4), row.text(5), row.text(6), row.text(7));
  }

  /** The claims of all the triples that differ from a row's at most in datatype and language. */
  static Select alike(TableRow row) {
    Verbatim v = verbatim(row);
    return under(
        BY_S, row.text(0), v.s(), Map.of("s", v.s(), "p", v.p(), "o", v.o(), "otype", v.otype()));
  }

  private static TableRow row(Table index, List<Object> values, String entity) {
    Object[] all = values.toArray(new Object[values.size() + 2]);
    all[values.size()] = entity;
    all[values.size() + 1] = index.part().name();
    return new TableRow(index, Arrays.asList(all));
  }

  /** No key has a subject and then an object, so Cassandra filters the subject's rows for os. */
  private static Select select(String collection, TriplePattern pattern) {
    Verbatim v = Verbatim.of(Patterns.shortest(pattern));
    return switch (pattern.lookup()) {
      case ALL -> new Select(MANIFEST, Map.of("collection", collection));
      case S -> under(BY_S, collection, v.s(), Map.of());
      case P -> under(BY_P, collection, v.p(), Map.of());
      case O -> under(BY_O, collection, v.o(), Map.of());
      case SP -> under(BY_S, collection, v.s(), Map.of("p", v.p()));
      case OS -> under(BY_S, collection, v.s(), Map.of("o", v.o()));
      case PO -> ofKind(under(BY_O, collection, v.o(), Map.of("p", v.p())), v);
      case SPO -> ofKind(under(BY_S, collection, v.s(), cells(pattern)), v);
    };
  }

  private static Select under(
      Table index, String collection, String entity, Map<String, Object> more) {
    Map<String, Object> fixed = new HashMap<>(more);
    fixed.putAll(Map.of("collection", collection, "entity", entity, "role", index.part().name()));
    return new Select(index, fixed);
  }

  private static Select ofKind(Select select, Verbatim sought) {
    return select.narrowed("otype", new Filter.OneOf(sought.otypes())).orElseThrow();
  }

  /** The stored values of the cells that a pattern fixes. */
  private static Map<String, Object> cells(TriplePattern pattern) {
    Verbatim v = Verbatim.of(Patterns.shortest(pattern));
    Map<String, Object> fixed = new HashMap<>();
    fixed.compute("s", (column, none) -> pattern.s() == null ? null : v.s());
    fixed.compute("p", (column, none) -> pattern.p() == null ? null : v.p());
    fixed.compute("o", (column, none) -> pattern.o() == null ? null : v.o());
    return fixed;
  }

  /** A stored value stands for terms of several kinds. */
  private static boolean isExact(TriplePattern pattern) {
    return pattern.lookup() == Lookup.ALL;
  }

  /** Takes the manifest's first row in each graph, and leaps over the rest. */
  private record Graphs() implements Markers {
    static Stream<Select> after(Select select, String graph) {
      return select.narrowed("d", Filter.after(graph)).stream();
    }

    @Override
    public List<String> order(TableRow row) {
      return List.of(row.text(1));
    }

    @Override
    public Stream<Select> past(Select select, TableRow row) {
      return after(select, row.text(1));
    }

    @Override
    public Stream<Select> resume(Select select, List<String> order, boolean home) {
      return after(select, order.get(0));
    }
  }
}
