package io.triplesink.e2e.deploy;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FIVE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Opens what release 0.1.0 wrote. The test that only reads comes first. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FirstReleaseIT {
  private static final Triple LABEL =
      new Triple("otter", "label", "\"Loutre de mer, l'agile é\"@fr");

  /** An hour before the earliest of the fixture's deletions. */
  private static final long BEFORE_THE_FENCES = 1_798_329_910_000L;

  @BeforeAll
  static void restore() throws IOException {
    for (String keyspace : List.of("four_tables", "part_way", "verified")) {
      String file = "e2e/src/test/resources/release-0.1.0/" + keyspace + ".cql";
      Manual.statements(Files.readString(Manual.file(file))).forEach(DB::run);
    }
  }

  @Order(1)
  @Test
  void fourTablesAreReadAndAgree() {
    KnowledgeGraph graph = DB.graph("four_tables");

    assertThat(graph.getAll("zoo"))
        .containsExactly(
            of("orca eats otter"),
            of("otter eats clams"),
            of("otter eats urchins"),
            LABEL,
            of("walrus eats clams"));
    assertThat(graph.getP("pond", "eats")).containsExactly(of("newt eats worms"));
    assertThat(graph.verify("zoo", Repair.NONE).isClean()).isTrue();
    assertThat(graph.collections())
        .containsExactly(
            new CollectionInfo("pond", false),
            new CollectionInfo("shed", true),
            new CollectionInfo("zoo", false));
  }

  @Test
  void fenceStopsAnOlderInsertAndAnInterruptedDeletionIsFinished() {
    try (Sink sink = SITE.sink(1).with("cassandra.keyspace", "four_tables").start()) {
      // No tombstone covers this triple's index rows, so only the fence can stop it.
      String older = Sink.inserting("pond", List.of(of("toad hunts slugs")));
      sink.send(sink.name, 0, BEFORE_THE_FENCES, null, older);
      sink.insert("pond", of("heron eats newt"));
      sink.drain();
    }
    DB.graph("four_tables").verify(Repair.SAFE);

    DB.assertHolds(
        "four_tables", FOUR, "pond", List.of(of("newt eats worms"), of("heron eats newt")));
    DB.assertHolds("four_tables", FOUR, "shed", List.of());
    assertFormatIsStillOne("four_tables");
  }

  @Test
  void connectorAndBackfillGoOnFromWhereTheyStopped() throws Exception {
    Cli cli = Cli.on(DB, "part_way");
    assertThat(cli.run("migrate", "status").ok())
        .contains("migrating", "triplesink migrate backfill");
    assertThat(cli.run("migrate", "cutover").err()).contains("needs a clean verification");

    resumeConnectorAtOffsetThree();
    assertThat(cli.run("migrate", "run").ok())
        .contains("going on from where the last run stopped", "The tables agree");

    DB.assertHolds("part_way", FIVE, "pond", List.of(of("newt eats worms")));
    DB.assertHolds(
        "part_way",
        FIVE,
        "zoo",
        List.of(of("orca eats otter"), of("otter eats clams"), LABEL, of("walrus eats clams")));
    DB.assertHolds(
        "part_way",
        FIVE,
        "garden",
        IntStream.rangeClosed(10, 21).mapToObj(n -> of("bed" + n + " grows beans")).toList());
    assertFormatIsStillOne("part_way");
  }

  @Test
  void backfillAndVerificationStillCountTowardsACutover() throws Exception {
    Cli cli = Cli.on(DB, "verified");
    assertThat(cli.run("migrate", "status").ok()).contains("triplesink migrate cutover");

    cli.run("migrate", "cutover").ok();

    Page page =
        DB.graph("verified").findPage("zoo", new TriplePattern(null, "label", null), 9, null);
    assertThat(page).isEqualTo(new Page(List.of(LABEL), null, "triples_p"));
  }

  /** The next record is dated before pond's tombstone, and only the checkpoint puts it after. */
  private static void resumeConnectorAtOffsetThree() throws Exception {
    String topic = "part_way";
    try (Sink sink = SITE.sink(1).topic(topic, 1).with("topics", topic);
        Admin admin = Admin.create(Map.of("bootstrap.servers", SITE.kafka()))) {
      for (int offset = 0; offset < 3; offset++) {
        sink.send(topic, 0, null, null, "[]");
      }
      String next = Sink.inserting("pond", List.of(of("newt eats worms")));
      sink.send(topic, 0, BEFORE_THE_FENCES, null, next);
      SITE.producer().flush();
      admin
          .alterConsumerGroupOffsets(
              "connect-" + sink.name,
              Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(3)))
          .all()
          .get();
      sink.with("cassandra.keyspace", "part_way").start().drain();
    }
  }

  private static void assertFormatIsStillOne(String keyspace) {
    String select =
        "SELECT value FROM %s.triplesink_state WHERE scope = 'keyspace' AND name = 'format'";
    assertThat(DB.run(select.formatted(keyspace)).one().getString(0)).isEqualTo("1");
  }
}
