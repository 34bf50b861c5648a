package io.triplesink.graph.internal.layout;

import io.triplesink.graph.internal.api.change.Keys;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.Optional;

/**
 * A set of tables that together hold a keyspace's triples. It is a pure value: it gives rows and
 * plans, and others send them. Its {@code toString} names it in a sentence.
 */
public interface Layout {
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

  /** The rows that store a claim, one in each table that takes it. */
  List<TableRow> rows(TripleRow quad);

  /** The claim that a row stores. */
  TripleRow decode(TableRow row);

  /**
   * Where a pattern's matches are, each once. Its table depends only on which cells the pattern
   * fixes.
   */
  Plan plan(String collection, TriplePattern pattern);

  /** The same with a row for each claim, and with its stamp if the table keeps one. */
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

  /** A collection's partitions in the manifests. A deletion takes these, and all that they list. */
  List<Partition> partitions(String collection);

  /** Throws {@link IllegalArgumentException}, with the cause, for a triple that it cannot hold. */
  default void check(TripleRow quad) {
    if (!canName(quad)) {
      throw new IllegalArgumentException(
          "it has the source %s, and sources are not kept in %s"
              .formatted(Printable.quoted(quad.source()), this));
    }
    Keys.checkFits(quad.collection(), quad.triple());
  }

  /** Whether it can tell a claim from the others of that triple. If not, it has no rows for it. */
  default boolean canName(TripleRow quad) {
    return !quad.hasSource();
  }

  /** The role of a claim's rows that are written before the fences are read, and removed last. */
  default Table.Role leader(TripleRow quad) {
    return Table.Role.MANIFEST;
  }

  /** The first key columns, if all of a triple's claims and no others share them, else the key. */
  default List<Column> keyOfTriple(Table table) {
    return table.key().columns();
  }

  /**
   * Whether the claims of a triple follow one another, in rows that one tombstone covers. If not, a
   * reader gathers them, and a removal looks for them.
   */
  default boolean coversClaims() {
    return true;
  }

  /** The cells that a triple reads as once it is stored, and then any others that find it. */
  default List<Triple> aliases(Triple triple) {
    return List.of(triple);
  }

  /** Whether it stores a literal as it was written, even one that RDF does not have. */
  default boolean holdsAnyLiteral() {
    return false;
  }

  /** Throws for a claim that another program may have stored here, and that is never inserted. */
  default void checkInsert(TripleRow claim) {}

  /** Throws for a claim that it would not give back exactly, as a migration's target must. */
  default void checkCopy(TripleRow claim) {
    check(claim);
    checkInsert(claim);
    Triple read = aliases(claim.triple()).get(0);
    if (!read.equals(claim.triple())) {
      throw new IllegalArgumentException(
          "in %s it would read as %s".formatted(this, Printable.quoted(read)));
    }
  }

  default boolean holds(TripleRow quad) {
    try {
      check(quad);
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  /** Where else a row may be. Each place is behind its own marker and all those before it. */
  default List<Overflow> overflows(TableRow row) {
    return List.of();
  }

  /** The collection of any row, of which only the key need be known. */
  default String collectionOf(TableRow row) {
    return decode(row).collection();
  }

  /** How to read a collection's claims in one table. It may give other collections' rows too. */
  default Plan scan(Table table, String collection) {
    return table.isIndex()
        ? scan(table).orElseThrow()
        : Plan.of(
            partitions(collection).stream()
                .filter(each -> each.table().equals(table))
                .map(Partition::select)
                .toArray(Select[]::new));
  }

  /** How to read all of a table, unless that takes a scan for each collection. */
  default Optional<Plan> scan(Table table) {
    return Optional.of(Plan.whole(table));
  }

  /** How to read the layout while its manifest is unfilled. */
  default Layout withoutManifest() {
    return this;
  }

  default List<Table> tables(Table.Role role) {
    return tables().stream().filter(table -> table.role() == role).toList();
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
