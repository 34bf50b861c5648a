package io.triplesink.graph.internal.migrate;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.stream.Collectors.joining;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Migrations;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The commands that are dropping tables. A {@code DROP} has no condition, and one that is held up
 * would take the tables of a later migration. So a command signs in, then checks that its drop is
 * still due; and a migration begins only once no drop is due, and then looks who has signed in.
 */
record Drops(Schema schema) {
  /** Drops the tables that a migration has left, unless another command has ended it meanwhile. */
  void dropRetired(Migration migration) {
    String name = Instant.now() + " " + UUID.randomUUID();
    signedIn().put(name, migration.retired().stream().map(Table::name).collect(joining(" ")));
    try {
      KeyspaceState now = schema.current();
      new Migrations(schema).requireCurrent(migration);
      Cql cql = schema.keyspace().cql();
      for (Table table : migration.retired()) {
        if (now.has(table) && now.migration().has(Fact.DROP_PENDING)) {
          String drop = "DROP TABLE IF EXISTS " + schema.keyspace().nameOf(table);
          cql.execute(cql.statement(drop).setTimeout(Duration.ofMinutes(2)));
        }
      }
    } finally {
      signedIn().delete(name);
    }
  }

  /** Throws if a command may still drop one of a layout's tables. */
  void checkNone(Layout layout) {
    for (Map.Entry<String, String> drop : Futures.await(signedIn().read()).entrySet()) {
      List<String> tables = List.of(drop.getValue().split(" "));
      if (layout.tables().stream().anyMatch(table -> tables.contains(table.name()))) {
        throw refusal(
            "nothing was changed: a finish or an abandon that began at %s has not ended, and may still drop %s. Wait for it, or if it was killed, add --drop-stopped",
            drop.getKey().split(" ", 2)[0], layout);
      }
    }
  }

  Notes signedIn() {
    return new Notes(schema.keyspace(), "dropping");
  }
}
