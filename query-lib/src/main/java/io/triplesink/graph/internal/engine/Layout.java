package io.triplesink.graph.internal.engine;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.Spelling;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of tables that together hold a keyspace's triples. It is a pure value: it gives rows and
 * plans, and its engine sends them. Its {@code toString} names it in a sentence.
 */
public interface Layout {
  static List<Table> tablesOf(List<Layout> layouts) {
    return layouts.stream().flatMap(layout -> layout.tables().stream()).toList();
  }

  /** The same, without the parts that share a table with an earlier one. */
  static List<Table> tablesToCreate(List<Layout> layouts) {
    Set<String> names = new HashSet<>();
    return tablesOf(layouts).stream().filter(table -> names.add(table.name())).toList();
  }

  /** Its engine in a keyspace. */
  TableEngine open(Keyspace keyspace);

  /** Its name in settings and in stored facts. */
  String name();

  /** What follows {@code migrate start --to} to ask for it. */
  default String option() {
    return name();
  }

  /** The file in {@code config} that creates its tables. */
  default String schemaFile() {
    return "schema.cql";
  }

  /** Whether programs other than TripleSink know how to write it. */
  default boolean mayHaveOtherWriters() {
    return true;
  }

  /** At least one is a manifest. Each has a clustering column, and holds each claim once. */
  List<Table> tables();

  /** The rows that store a claim, one in each table that takes it, in the order of the tables. */
  default List<TableRow> rows(StoredClaim claim) {
    return rows(claim, table -> true);
  }

  /** Those in some of the tables. */
  List<TableRow> rows(StoredClaim claim, Predicate<Table> wanted);

  /** The claim that a row stores. */
  StoredClaim decode(TableRow row);

  /** The claims of some rows, with the stamps that were read. */
  default Map<StoredClaim, Long> decode(List<TableRow> rows) {
    Map<StoredClaim, Long> claims = new LinkedHashMap<>();
    rows.forEach(row -> claims.merge(decode(row), row.stamp(), Math::max));
    return claims;
  }

  /**
   * Where a pattern's matches are, each once. Its table depends only on which cells the pattern
   * fixes.
   */
  Plan plan(String collection, TriplePattern pattern);

  /**
   * The same with a row for each claim, with its properties, and with its stamp if the table keeps
   * one.
   */
  default Plan claims(String collection, TriplePattern pattern) {
    return plan(collection, pattern);
  }

  /**
   * A subject's triples after all those of one predicate. There is no such plan unless the triples
   * of each predicate lie together.
   */
  default Optional<Plan> pastPredicate(String collection, String subject, String predicate) {
    return Optional.empty();
  }

  /**
   * Up to {@link Select#SOME} matches for each of some subjects in one read, if the layout has such
   * a plan. The pattern leaves the subject open.
   */
  default Optional<Plan> ofSubjects(
      String collection, List<String> subjects, TriplePattern pattern) {
    return Optional.empty();
  }

  /** A collection's partitions in the manifests. A deletion takes these, and all that they list. */
  List<Partition> partitions(String collection);

  /** Throws {@link IllegalArgumentException}, with the cause, for a triple that it cannot hold. */
  default void check(StoredClaim claim) {
    if (!canName(claim)) {
      throw new IllegalArgumentException(
          "it has the source %s, and sources are not kept in %s"
              .formatted(Printable.quoted(claim.source()), this));
    }
    checkProperties(claim);
    Keys.checkFits(claim.collection(), claim.triple());
  }

  /** Whether it keeps what a source says of its claim. */
  default boolean holdsProperties() {
    return false;
  }

  /** The part of {@link #check} that refuses properties. */
  default void checkProperties(StoredClaim claim) {
    if (claim.hasProperties() && !holdsProperties()) {
      throw new IllegalArgumentException("it has properties, which are not kept in " + this);
    }
  }

  /** Those of a row, as {@link StoredClaim} has them. */
  default String propertiesOf(TableRow row) {
    return "";
  }

  /** Whether it can tell a claim from the others of that triple. If not, it has no rows for it. */
  default boolean canName(StoredClaim claim) {
    return !claim.hasSource();
  }

  /** The cells that a claim reads as once it is stored, and then any others that find it. */
  default List<Triple> foundBy(StoredClaim claim) {
    return List.of(claim.triple());
  }

  /** A claim as a lookup would give it back. */
  default StoredClaim asRead(StoredClaim claim) {
    return claim.with(foundBy(claim).get(0));
  }

  default boolean readsAsGiven(StoredClaim claim) {
    return asRead(claim).equals(claim.cellsOnly());
  }

  /** The claims of those rows that match a pattern. */
  default List<StoredClaim> matches(List<TableRow> rows, TriplePattern pattern) {
    List<StoredClaim> claims = new ArrayList<>(rows.size());
    rows.forEach(row -> claims.add(decode(row)));
    claims.removeIf(claim -> !Patterns.matches(pattern, claim.triple()));
    return claims;
  }

  /** Tells which of a plan's rows match its pattern. */
  default Predicate<TableRow> matching(Plan plan, TriplePattern pattern) {
    return row -> plan.exact() || !matches(List.of(row), pattern).isEmpty();
  }

  /** The values of a stored claim's row, if they say more than its cells do, and otherwise none. */
  default List<String> spellingOf(StoredClaim claim) {
    return List.of();
  }

  /** The spelling that has those values, if this layout keeps it. */
  default @Nullable Spelling spelling(List<String> values) {
    return null;
  }

  /** Whether it stores a literal as it was written, even one that RDF does not have. */
  default boolean holdsAnyLiteral() {
    return false;
  }

  default boolean holds(StoredClaim claim) {
    try {
      check(claim);
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  /**
   * Whether a pattern can have matches. Cassandra refuses to look for a key that it could not hold.
   */
  default boolean mayMatch(String collection, TriplePattern pattern) {
    return holds(new StoredClaim(collection, Patterns.shortest(pattern)));
  }

  /** The collection of any row, of which only the key need be known. */
  default String collectionOf(TableRow row) {
    return decode(row).collection();
  }

  /** How to read a collection's claims in one table. It may give other collections' rows too. */
  default Plan scan(Table table, String collection) {
    Stream<Partition> own =
        partitions(collection).stream().filter(each -> each.table().equals(table));
    return table.isIndex()
        ? scan(table).orElseThrow()
        : Plan.of(own.map(Partition::select).toArray(Select[]::new));
  }

  /** How to read all of a table, unless that takes a scan for each collection. */
  default Optional<Plan> scan(Table table) {
    return Optional.of(Plan.whole(table));
  }

  /** The table that lists all of a collection. */
  default Table listing() {
    return serving(Lookup.ALL);
  }

  /** The table that serves one kind of lookup. */
  default Table serving(Lookup lookup) {
    return Patterns.of(new Triple("s", "p", "o")).stream()
        .filter(pattern -> pattern.lookup() == lookup)
        .map(pattern -> plan("c", pattern).table())
        .findFirst()
        .orElseThrow();
  }
}
