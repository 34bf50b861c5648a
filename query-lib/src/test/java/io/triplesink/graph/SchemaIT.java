package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.devstack.Ports;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchemaIT {
  @Test
  void aTableWithTheWrongKeyIsNamedAndNothingIsCreated() {
    String keyspace =
        DB.keyspaceWith(
            "CREATE TABLE $.triples_p (collection text, p text, o text, s text, PRIMARY KEY (collection, p, o, s))");
    assertThatThrownBy(() -> DB.graph(keyspace).insert("c", "a", "b", "c"))
        .hasMessageContaining(
            "triples_p has the key (collection, p, o, s), not ((collection, p), o, s)")
        .matches(e -> !((GraphException) e).isRetriable());
    assertThat(DB.tables(keyspace)).containsExactly("triples_p");
  }

  @Test
  void readingCreatesNothing() {
    assertThatThrownBy(() -> DB.graph("nowhere").getAll("c"))
        .hasMessage("keyspace nowhere does not exist");
    String keyspace = DB.legacyKeyspace();
    DB.put(keyspace, "triples", "c", List.of(Triples.of("a b c")));

    assertThat(DB.graph(keyspace).getPo("c", "b", "c")).containsExactly(Triples.of("a b c"));
    assertThat(DB.graph(keyspace).collections()).containsExactly(new CollectionInfo("c", false));
    assertThat(DB.tables(keyspace)).containsExactly("triples");
  }

  @Test
  void withoutSchemaCreationAMissingTableIsNamed() {
    String keyspace = DB.keyspaceWith();
    assertThatThrownBy(() -> DB.graph(keyspace, "schema.create", "false").createSchema())
        .hasMessageContaining("no table triples_collection")
        .hasMessageContaining("config/schema.cql");
  }

  /** A node that has not yet heard of a table answers as if it had been dropped. */
  @Test
  void aTableThatIsNotSeenRightAfterItsCreationIsLookedForAgain() {
    String keyspace = DB.keyspaceWith();
    AtomicBoolean hidden = new AtomicBoolean();
    CqlSession lagging =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).startsWith("UPDATE") && !hidden.getAndSet(true)) {
                DB.run("DROP TABLE " + keyspace + ".triples_o");
              }
            });
    KnowledgeGraph.over(lagging, DB.settings(keyspace)).createSchema();

    assertThat(hidden).isTrue();
    assertThat(DB.tables(keyspace)).contains("triples_o");
  }

  @Test
  void writersThatStartTogetherShareOneSchemaAndANewerFormatIsRefused() {
    IntStream.range(0, 3)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> DB.graph("Order").insert("c", "s", "p", "o" + i),
                    r -> new Thread(r).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(DB.graph("order").getAll("c")).hasSize(3);

    DB.run(
        "UPDATE \"order\".triplesink_state SET value = '3' WHERE scope = 'keyspace' AND name = 'format'");
    assertThatThrownBy(() -> DB.graph("order").insert("c", "s", "p", "o"))
        .hasMessageContaining("Upgrade TripleSink");
  }

  @Test
  void aMisspeltDatacenterIsNotTakenForAnOutage() {
    assertThatThrownBy(
            () ->
                KnowledgeGraph.connect(
                    DB.settings("any").with("cassandra.local.datacenter", "dc9")))
        .hasMessageContaining("the cluster has [datacenter1]");
  }

  @Test
  void aKeyspaceIsNotCreatedWhileTheClusterLacksNodesThatAreNamed() {
    String keyspace = Database.newName();
    GraphSettings forming =
        DB.settings(keyspace)
            .with("cassandra.contact.points", DB.address() + ",127.0.0.1:" + Ports.free());
    try (KnowledgeGraph graph = KnowledgeGraph.connect(forming)) {
      assertThatThrownBy(graph::createSchema)
          .hasMessageContainingAll("2 contact points", "1 node", "schema.replication")
          .matches(e -> ((GraphException) e).isRetriable());
    }
    assertThat(DB.tables(keyspace)).isEmpty();
  }

  @Test
  void aKeyspaceThatGetsOneReplicaUnaskedIsWarnedOf() {
    assertThat(Logs.during(() -> DB.graph(Database.newName()).createSchema()))
        .contains("WARN", "1 replica", "ALTER KEYSPACE");
    assertThat(
            Logs.during(
                () -> DB.graph(Database.newName(), "schema.replication", "1").createSchema()))
        .doesNotContain("ALTER KEYSPACE");
  }

  @Test
  void aStatementOutlivesItsTableAndAnotherGraphOnTheSession() {
    String keyspace = Database.newName();
    KnowledgeGraph graph = DB.graph(keyspace);
    graph.insert("c", "a", "b", "c");
    assertThat(graph.getO("c", "c")).hasSize(1);
    System.gc();
    DB.graph(keyspace).getO("c", "c");
    DB.run("DROP TABLE " + keyspace + ".triples_o");
    DB.run(
        "CREATE TABLE %s.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p))"
            .formatted(keyspace));
    System.gc();
    assertThat(graph.getO("c", "c")).isEmpty();
  }
}
