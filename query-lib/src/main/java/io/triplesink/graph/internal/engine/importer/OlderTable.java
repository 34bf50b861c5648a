package io.triplesink.graph.internal.engine.importer;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import java.util.Optional;

/**
 * A table that an early TrustGraph release left. It is only ever copied from.
 *
 * @param collection the collection of all its triples, where that is not in a column
 */
public record OlderTable(Kind kind, Table table, String collection) {
  private static final String BY_SUBJECT = "triples_by_subject";
  private static final Key SPO = Key.of("s", "p, o");
  private static final Key SP = Key.of("s", "p");

  /** The older layouts, newest first. */
  public enum Kind {
    TRIPLES_BY,
    TABLE_PER_COLLECTION,
    SINGLE_TABLE
  }

  /** The table of this name and key, if it is an older layout's. */
  public static Optional<OlderTable> of(String name, Key key) {
    if (name.equals(BY_SUBJECT) && key.equals(PlainLayout.FOUR_TABLE.serving(Lookup.S).key())) {
      Table table = new Table(name, Table.Role.INDEX, PlainLayout.COLUMNS, key);
      return Optional.of(new OlderTable(Kind.TRIPLES_BY, table, ""));
    }
    boolean single =
        name.equals(PlainLayout.LEGACY.listing().name()) && (key.equals(SPO) || key.equals(SP));
    Table table = new Table(name, Table.Role.INDEX, "s, p, o", key);
    return Optional.of(
            new OlderTable(single ? Kind.SINGLE_TABLE : Kind.TABLE_PER_COLLECTION, table, name))
        .filter(older -> single || key.equals(SPO));
  }

  /** Whether its triples are of no collection until one is named. */
  public boolean isUnnamed() {
    return kind == Kind.SINGLE_TABLE;
  }

  public StoredClaim decode(TableRow row) {
    return new StoredClaim(
        kind == Kind.TRIPLES_BY ? row.text("collection") : collection,
        new Triple(row.text("s"), row.text("p"), row.text("o")));
  }

  /** Its layout, in words. */
  public String description() {
    return switch (kind) {
      case TRIPLES_BY -> "the triples_by_* tables";
      case TABLE_PER_COLLECTION -> "a table per collection";
      case SINGLE_TABLE -> "one table with no collections";
    };
  }
}
