package io.triplesink.graph.internal.toolkit.rows;

import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.claim.StoredClaim;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table, from which its DDL and its statements follow.
 *
 * @param columns all of them, in the order of a row's values
 * @param indexed the columns that have a secondary index
 * @param part which of the rows under that name are meant
 * @param longCells the column that can make a row far larger than a key, if it has one
 */
public record Table(
    String name,
    Role role,
    List<Column> columns,
    Key key,
    List<Column> indexed,
    String options,
    Part part,
    @Nullable LongCells longCells) {
  /** How the names of TripleSink's own bookkeeping tables start. */
  public static final String OWN_PREFIX = "triplesink_";

  /** What a table is to the fence. */
  public enum Role {
    /** Holds every triple, in partitions that the collection's name gives. It is written first. */
    MANIFEST,
    /** Holds triples in partitions that only a manifest can name. */
    INDEX,
    /**
     * Lists each named source's claims, for its retraction, and is written before their other rows.
     * A row here can be stale, and alone proves nothing.
     */
    SOURCES,
    BOOKKEEPING
  }

  /**
   * Some of a table's rows. One that holds a claim several times is a {@code Table} for each time.
   *
   * @param named whether it holds only the claims of named sources
   */
  public record Part(String name, boolean named) {
    static final Part ALL = new Part("", false);
  }

  public Table(String name, Role role, String columns, Key key) {
    this(name, role, Column.list(columns), key, List.of(), "", Part.ALL, null);
  }

  public Table withIndexes(String on) {
    return new Table(name, role, columns, key, Column.list(on), options, part, longCells);
  }

  public Table withOptions(String cql) {
    return new Table(name, role, columns, key, indexed, cql, part, longCells);
  }

  public Table with(Part rows) {
    return new Table(name, role, columns, key, indexed, options, rows, longCells);
  }

  public Table with(LongCells cells) {
    return new Table(name, role, columns, key, indexed, options, part, cells);
  }

  /** Its name, and that of its part. */
  public String label() {
    return part.equals(Part.ALL) ? name : name + "(" + part.name() + ")";
  }

  /** Its name in a keyspace, as CQL must have it. Cassandra allows no quote in either name. */
  public String in(String keyspace) {
    return '"' + keyspace + "\".\"" + name + '"';
  }

  public boolean isIndex() {
    return role == Role.INDEX;
  }

  /** Whether a claim that the other tables hold belongs here too. */
  public boolean takes(StoredClaim claim) {
    return claim.hasSource() || (role != Role.SOURCES && !part.named());
  }

  /** The CQL for a row's stamp. A table with no column outside its key keeps none to be read. */
  public Optional<String> stamp() {
    List<Column> keys = key.columns();
    return columns.stream()
        .filter(column -> !keys.contains(column))
        .findFirst()
        .map(column -> "WRITETIME(" + column.name() + ")");
  }

  /** The statement that creates the table, under a name that may have a keyspace before it. */
  public String create(String qualifiedName) {
    String typed =
        Stream.concat(key.columns().stream(), columns.stream())
            .distinct()
            .map(column -> column.name() + " " + column.type())
            .collect(joining(", "));
    return "CREATE TABLE IF NOT EXISTS %s (%s, PRIMARY KEY %s)%s"
        .formatted(qualifiedName, typed, key.written(Column::name), options);
  }
}
