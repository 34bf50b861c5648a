package io.triplesink.graph.internal.migrate;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.keyspace.Bookkeeping;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.GraphException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * The commands that are dropping tables. A {@code DROP} has no condition, and one that is held up
 * would take the tables of a later migration. So a command signs in, then checks that its drop is
 * still due; and a migration begins only once no drop is due, and then looks who has signed in.
 */
record Drops(Schema schema) {
  private static final String SCOPE = "dropping";

  /** Drops the tables that a migration has left, unless another command has ended it meanwhile. */
  void dropRetired(Migration migration) {
    String name = Instant.now() + " " + UUID.randomUUID();
    run(
        "INSERT INTO %s (scope, name, value) VALUES (?, ?, ?)",
        SCOPE, name, migration.retired().stream().map(Table::name).collect(joining(" ")));
    try {
      KeyspaceState now = schema.current();
      new Migrations(schema).requireCurrent(migration);
      Cql cql = schema.keyspace().cql();
      for (Table table : migration.retired()) {
        if (now.has(table) && now.migration().has(Fact.DROP_PENDING)) {
          cql.execute(
              cql.statement("DROP TABLE IF EXISTS " + schema.keyspace().names().of(table))
                  .setTimeout(Duration.ofMinutes(2)));
        }
      }
    } finally {
      run("DELETE FROM %s WHERE scope = ? AND name = ?", SCOPE, name);
    }
  }

  /** Throws if a command may still drop one of a layout's tables. */
  void checkNone(Layout layout) {
    for (Row drop : run("SELECT name, value FROM %s WHERE scope = ?", SCOPE)) {
      List<String> tables = List.of(Cql.text(drop, 1).split(" "));
      if (layout.tables().stream().anyMatch(table -> tables.contains(table.name()))) {
        throw new GraphException(
            "nothing was changed: a finish or an abandon that began at %s has not ended, and may still drop %s. Wait for it, or if it was killed, add --drop-stopped"
                .formatted(Cql.text(drop, 0).split(" ", 2)[0], layout));
      }
    }
  }

  void forgetAll() {
    run("DELETE FROM %s WHERE scope = ?", SCOPE);
  }

  private List<Row> run(String query, Object... values) {
    Cql cql = schema.keyspace().cql();
    return cql.all(
        cql.statement(query.formatted(schema.keyspace().names().of(Bookkeeping.STATE)), values));
  }
}
