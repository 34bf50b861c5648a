package io.triplesink.connector.internal.pipeline;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.Objects.requireNonNull;

import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.connector.internal.metrics.TaskMetrics;
import io.triplesink.connector.internal.outage.Outages;
import io.triplesink.connector.internal.outage.PatientCheckpoints;
import io.triplesink.connector.internal.record.DeadLetters;
import io.triplesink.connector.internal.record.GivenStamp;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.connector.internal.record.RecordReader;
import io.triplesink.formats.log.ResentLetters;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.ChangeWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes records from the inbox, stamps them in order, and sets their writes and deletions running.
 * Stamps alone order the changes, so those may then land in any order.
 */
final class Dispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  /** A partition's latest records that have gone to one batch, up to an offset. */
  private record Run(Batch batch, long end, Runnable saveCheckpoint) {}

  private final KnowledgeGraph graph;
  private final Inbox inbox;
  private final TaskThreads threads;
  private final TaskMetrics metrics;
  private final SinkConfig config;
  private final DeadLetters deadLetters;

  private final Executor writers;
  private final Executor deleters;

  private final Map<OpenPartition, Run> runs = new HashMap<>();

  Dispatcher(
      KnowledgeGraph graph,
      SinkConfig config,
      Inbox inbox,
      TaskThreads threads,
      TaskMetrics metrics,
      DeadLetters deadLetters) {
    this.graph = graph;
    this.inbox = inbox;
    this.threads = threads;
    this.metrics = metrics;
    this.config = config;
    this.deadLetters = deadLetters;
    this.writers = threads.pool(ChangeWriter.CONCURRENT_WRITES);
    // Two, so that one large deletion does not hold up the small ones.
    this.deleters = threads.pool(2);
  }

  /** Runs until interrupted. A record joins its batch at once, where it takes the least memory. */
  void run() throws InterruptedException {
    while (true) {
      Map<CompletableFuture<?>, Batch> writes = new HashMap<>();
      batchFor(TenantKeyspaces.READY, writes).afterChanges.add(inbox::freeWriter);
      for (List<Delivery> some = inbox.take(); !some.isEmpty(); some = inbox.take()) {
        some.forEach(delivery -> route(delivery, writes));
      }
      List.copyOf(runs.keySet()).forEach(this::endRun);
      writes.forEach((ready, batch) -> start(batch, ready, writers));
    }
  }

  private void route(Delivery delivery, Map<CompletableFuture<?>, Batch> writes) {
    if (delivery.reading().deletesCollection()) {
      Batch own = new Batch(graph, inbox.batch);
      stamp(delivery, own);
      start(own, delivery.ready(), deleters);
    } else {
      stamp(delivery, batchFor(delivery.ready(), writes));
    }
  }

  private Batch batchFor(CompletableFuture<?> ready, Map<CompletableFuture<?>, Batch> writes) {
    return writes.computeIfAbsent(ready, unused -> new Batch(graph, inbox.batch));
  }

  private void stamp(Delivery delivery, Batch batch) {
    batch.size = batch.size.plus(delivery.size());
    OpenPartition partition = delivery.partition();
    if (partition.revoked || partition.progress.isStopped()) {
      return;
    }
    Run before = runs.get(partition);
    if (before != null && !before.batch().equals(batch)) {
      endRun(partition);
    }
    if (partition.stamper == null) {
      partition.stamper = new Stamper(graph.changes(), config, partition, delivery.offset());
    }
    Stamper stamper = partition.stamper;
    stamper
        .stamp(delivery)
        .ifPresentOrElse(
            stamps -> dispatch(delivery, stamps, batch),
            () ->
                LOG.info(
                    "Passing over {} offset {}, which was refused for its date when first delivered",
                    partition.id,
                    delivery.offset()));
    if (!partition.progress.isStopped()) {
      runs.put(partition, new Run(batch, delivery.offset() + 1, stamper.checkpoint()));
    }
  }

  private void dispatch(Delivery delivery, Stamper.Stamps stamps, Batch batch) {
    Reading reading = delivery.reading();
    Optional<String> refusal = refusal(delivery, stamps.changes());
    if (refusal.isEmpty()) {
      reading.changes().forEach(change -> batch.add(change, stamps.changes()));
      batch.lastTime = delivery.time();
    } else if (reading.problem() == null) {
      metrics.badRecord();
    }
    String problem = refusal.orElse(reading.problem());
    GivenStamp given = reading.given();
    if (problem != null) {
      report(delivery, problem, stamps.own());
    } else if (given != null && !given.place().isEmpty() && config.hasDeadLetterTopic()) {
      ResentLetters resent =
          new ResentLetters(config.deadLetterTopic(), PatientCheckpoints.of(graph.changes()));
      batch.afterChanges.add(() -> resent.add(given.place(), given.stamp()));
    }
  }

  /** Why a record, now that it is stamped, must not take anything away, if so. */
  private Optional<String> refusal(Delivery delivery, long stamp) {
    Reading reading = delivery.reading();
    if (!reading.takesAway()) {
      return Optional.empty();
    }
    if (requireNonNull(delivery.partition().stamper).isOfRefusedVersion(reading)) {
      return Optional.of(
          "an earlier record of this version of the source was refused, so nothing is replaced:"
              + " resend this record with that one, or publish the version again");
    }
    try {
      for (Reading.Routed routed : reading.changes()) {
        Outages.waitOut(
            () -> graph.inKeyspace(routed.keyspace()).changes().checkOrder(routed.change(), stamp));
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private void report(Delivery delivery, String problem, long stamp) {
    OpenPartition partition = delivery.partition();
    SinkRecord record = requireNonNull(delivery.record());
    if (!config.toleratesErrors()) {
      endRun(partition);
      partition.progress.stop();
      partition.badRecord = RecordReader.place(record) + ": " + problem;
      return;
    }
    Stamper stamper = requireNonNull(partition.stamper);
    stamper.noteRefusal(delivery.reading());
    partition.continuity.refused = delivery.offset();
    CompletableFuture<?> letter = deadLetters.send(record, problem, stamp);
    if (delivery.reading().fromFuture()) {
      // Once its date has come, a replay would take the record and stamp all after it higher.
      // The checkpoint has it passed over instead, so the letter must be safe first.
      letter = letter.thenRunAsync(stamper.checkpoint(), writers);
    }
    partition.progress.await(threads.watch(letter));
  }

  /** So the records before a slow one are committed without waiting for it. */
  private void endRun(OpenPartition partition) {
    Run run = runs.remove(partition);
    if (run != null) {
      partition.progress.await(run.batch().done);
      partition.progress.startedBelow(run.end(), run.saveCheckpoint());
    }
  }

  private void start(Batch batch, CompletableFuture<?> ready, Executor pool) {
    Runnable work =
        () -> {
          batch.run();
          if (batch.lastTime > 0) {
            metrics.wroteRecordOf(batch.lastTime);
          }
          inbox.release(batch.size, ready);
          batch.done.complete(null);
        };
    var unused = threads.watch(ready.thenRunAsync(work, pool));
  }
}
