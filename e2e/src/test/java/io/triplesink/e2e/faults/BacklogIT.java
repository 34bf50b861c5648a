package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.numbered;
import static io.triplesink.graph.testing.Triples.of;
import static java.lang.management.ManagementFactory.getPlatformMBeanServer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.CheckedProducer;
import io.triplesink.e2e.faults.DrivenTask.Entry;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a task does with records that it cannot write yet. */
class BacklogIT {
  private static final int BATCH = 5;

  private final String keyspace = Database.newName();
  private final long time = System.currentTimeMillis();
  private final CompletableFuture<?> keyspaceCreation = new CompletableFuture<>();
  private final Map<String, String> settings =
      new HashMap<>(
          Map.of(
              "name",
              keyspace,
              "cassandra.contact.points",
              DB.address(),
              "cassandra.keyspace",
              keyspace,
              "batch.size",
              "" + BATCH,
              "datastax-java-driver.advanced.throttler.class",
              Faults.class.getName()));

  BacklogIT() {
    Faults.next = new Faults.Fate(1);
    Faults.next.keyspaceCreation = keyspaceCreation;
  }

  @Test
  void pollIsDecodedOnlyAsFarAsThereIsRoom() {
    List<Triple> triples = numbered(0, 100);
    Set<Triple> decoded = new HashSet<>();
    List<Entry> log =
        triples.stream().map(t -> new Entry(time, "zoo", watched(t, decoded))).toList();
    try (DrivenTask task = new DrivenTask(settings, List.of(log), new int[1])) {
      task.poll(100);
      task.poll(100);
      assertThat(decoded).hasSizeBetween(1, 4 * BATCH);
      assertThat(task.paused).hasSize(1);

      keyspaceCreation.complete(null);
      awaitCommit(task, new int[] {100}, 100);
    }
    DB.assertHolds(keyspace, FOUR, "zoo", triples);
  }

  @Test
  void longTripleWaitsOutAnOutageWithoutHoldingTheTask() throws JMException {
    DB.create(keyspace, Database.SHARDED);
    settings.put("triplesink.task", "0");
    List<Triple> triples = List.of(new Triple("a", "says", "x".repeat(70_000)), of("b is next"));
    List<Entry> log = triples.stream().map(t -> entry(keyspace, "zoo", t)).toList();
    ObjectName bean = new ObjectName("io.triplesink:type=task,connector=" + keyspace + ",task=0");
    Faults.next.outage = true;
    try (DrivenTask task = new DrivenTask(settings, List.of(log), new int[1])) {
      IntStream.range(0, 3).forEach(again -> task.poll(2));
      assertThat(task.paused).hasSize(1);
      assertThat((double) getPlatformMBeanServer().getAttribute(bean, "StalledSeconds"))
          .isPositive();
      assertThat(task.commit()).containsExactly(0);

      Faults.next.outage = false;
      awaitCommit(task, new int[] {2}, 2);
    }
    DB.assertHolds(keyspace, Database.SHARDED, "zoo", triples);
  }

  /** Partition 0 is the new tenant's, 1 the old tenant's, and 2 is shared. */
  @Test
  void newTenantHoldsUpOnlyTheCommitsOfItsOwnPartitions() {
    String newcomer = Database.newName();
    DB.graph(keyspace).createSchema();
    settings.put("tenant.source", "record");
    List<Triple> many = numbered(0, 60);
    Triple behind = of("behind the newcomer");
    List<List<Entry>> log =
        List.of(
            many.stream().map(t -> entry(newcomer, "zoo", t)).toList(),
            many.stream().map(t -> entry(keyspace, "zoo", t)).toList(),
            List.of(entry(newcomer, "shared", behind), entry(keyspace, "shared", behind)));
    int[] ends = {60, 60, 2};
    try (DrivenTask task = new DrivenTask(settings, log, new int[3])) {
      task.poll(0, 0, 2);
      awaitCommit(task, ends, 0, 60, 0);
      DB.assertHolds(keyspace, FOUR, "zoo", many);
      DB.assertHolds(keyspace, FOUR, "shared", List.of(behind));

      keyspaceCreation.complete(null);
      awaitCommit(task, ends, ends);
    }
    DB.assertHolds(newcomer, FOUR, "zoo", many);
    DB.assertHolds(newcomer, FOUR, "shared", List.of(behind));
  }

  /** More than may wait for a keyspace, so a real consumer is paused and sent back. */
  @Test
  void newTenantsBacklogIsFetchedAgain() {
    List<Triple> triples = numbered(0, 60);
    try (Sink sink = SITE.sink(2).with("tenant.source", "record").with("batch.size", "2")) {
      for (int i = 0; i < triples.size(); i++) {
        String value = Sink.inserting("zoo", List.of(triples.get(i)));
        sink.send(sink.name, i % 2, null, null, value, "user", keyspace);
      }
      sink.start().drain();
    }
    DB.assertHolds(keyspace, FOUR, "zoo", triples);
  }

  /** The triples repeat, which spares Cassandra and takes as much memory to decode. */
  @Test
  @Tag("slow")
  void compressedBacklogOfMillionsOfTriplesFitsInASmallWorker() {
    List<Triple> triples = numbered(0, 10);
    String value =
        Sink.inserting(
            "zoo", Collections.nCopies(500, triples).stream().flatMap(List::stream).toList());
    try (Sink sink = SITE.sink(12);
        var producer = new CheckedProducer(SITE.kafka(), "zstd")) {
      IntStream.range(0, 500)
          .forEach(
              i ->
                  producer.send(
                      new ProducerRecord<>(sink.name, i % 12, null, value.getBytes(UTF_8))));
      producer.flush();
      Flood.assertRecovers(sink.start(), "zoo", triples);
    }
  }

  private static void awaitCommit(DrivenTask task, int[] ends, int... expected) {
    await()
        .pollInSameThread()
        .until(
            () -> {
              IntStream.range(0, 3).forEach(again -> task.poll(ends));
              return Arrays.equals(task.commit(), expected);
            });
  }

  private Entry entry(String tenant, String collection, Triple t) {
    return new Entry(time, collection, Map.of("user", tenant, "s", t.s(), "p", t.p(), "o", t.o()));
  }

  /** A value of one triple, which tells when it is first looked at. */
  private static List<Object> watched(Triple t, Set<Triple> seen) {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        seen.add(t);
        return List.of(t.s(), t.p(), t.o());
      }

      @Override
      public int size() {
        return 1;
      }
    };
  }
}
