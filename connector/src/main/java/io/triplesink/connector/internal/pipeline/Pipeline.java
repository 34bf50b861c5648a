package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.connector.internal.metrics.TaskMetrics;
import io.triplesink.connector.internal.outage.Outages;
import io.triplesink.connector.internal.record.DeadLetters;
import io.triplesink.connector.internal.record.RecordReader;
import io.triplesink.graph.KnowledgeGraph;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/**
 * Carries a task's records to Cassandra on threads of its own, so that the task never blocks long
 * enough to be evicted from its group. Its methods are for the task's thread.
 */
public final class Pipeline implements AutoCloseable {
  /** Connect calls an idle task only when its poll times out. */
  private static final Duration IDLE_POLL = Duration.ofMillis(200);

  private static final Duration PUT_LIMIT = Duration.ofMillis(500);

  /** Connect gives a stopping task five seconds. */
  private static final Duration COMMIT_LIMIT = Duration.ofSeconds(2);

  private static final Duration LAST_WRITES_LIMIT = Duration.ofSeconds(20);

  private final SinkConfig config;
  private final SinkTaskContext context;
  private final TaskMetrics metrics;
  private final Inbox inbox;
  private final TaskThreads threads;
  private final DeadLetters deadLetters;
  private final Assignment assignment;
  private final Intake intake;
  private final Offsets offsets = new Offsets();
  private final CompletableFuture<KnowledgeGraph> connected = new CompletableFuture<>();
  private boolean askedForCommit;

  /** Starts connecting, which goes on for as long as Cassandra is away. */
  public Pipeline(SinkConfig config, SinkTaskContext context) {
    this.config = config;
    this.context = context;
    this.metrics = new TaskMetrics(config.connector(), config.task());
    this.inbox = new Inbox(config);
    this.threads = new TaskThreads("triplesink-" + config.connector() + "-" + config.task());
    this.deadLetters = new DeadLetters(context, config, threads.pool(1));
    Readings readings = new Readings(new RecordReader(config, metrics), connected, threads);
    this.assignment = new Assignment(context, offsets, metrics, config.deadLetterTopic());
    this.intake =
        new Intake(
            context,
            assignment,
            readings,
            config.toleratesErrors(),
            new TenantKeyspaces(config.keyspace(), connected, threads),
            inbox);
    metrics.measureStallsWith(() -> Math.max(inbox.stalledSeconds(), readings.stalledSeconds()));
    threads.start(offsets::keepSaving);
    threads.start(this::dispatch);
    context.timeout(IDLE_POLL.toMillis());
  }

  /** Connect remembers a pause through a rebalance, even one during which the task resumed. */
  public void assign(Collection<TopicPartition> assigned) {
    context.resume(assigned.toArray(TopicPartition[]::new));
    assignment.add(assigned);
  }

  /** Takes a poll, and throws what retrying could not mend, if anything. */
  public void put(Collection<SinkRecord> records) {
    threads.throwFailure();
    Optional<String> badRecord = intake.badRecord();
    if (badRecord.isPresent()) {
      // Thrown a call late, so that Connect counts the records before it as consumed and commits
      // them.
      settle(LAST_WRITES_LIMIT);
      throw new DataException(badRecord.get());
    }
    boolean behind = intake.take(records, System.nanoTime() + PUT_LIMIT.toNanos());
    deadLetters.reportDue();
    if (offsets.haveMoved()) {
      askedForCommit = true;
      context.requestCommit();
    }
    context.timeout(behind || intake.badRecord().isPresent() ? 1 : IDLE_POLL.toMillis());
  }

  /** Never throws, since Connect would then rewind without a word. */
  public Map<TopicPartition, OffsetAndMetadata> committable(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    if (!askedForCommit) {
      // Connect's own idea: the partitions may be about to go, or the task is paused or long idle.
      settle(COMMIT_LIMIT);
    }
    askedForCommit = false;
    return assignment.committable(consumed);
  }

  /** Forgets partitions. Their next owner starts from the committed offsets. */
  public void revoke(Collection<TopicPartition> revoked) {
    revoked.forEach(intake::forget);
  }

  @Override
  public void close() {
    threads.close();
    var unused = connected.thenAccept(KnowledgeGraph::close);
    metrics.close();
  }

  private void dispatch() throws InterruptedException {
    KnowledgeGraph graph =
        Outages.waitOut(() -> KnowledgeGraph.connect(config.graphSettings().withListener(metrics)));
    connected.complete(graph);
    Outages.waitOut(graph.changes()::prepare);
    new Dispatcher(graph, config, inbox, threads, metrics, deadLetters).run();
  }

  private void settle(Duration limit) {
    long end = System.nanoTime() + limit.toNanos();
    inbox.hurry();
    offsets.settle(
        () -> {
          deadLetters.reportDue();
          return !threads.haveFailed() && end - System.nanoTime() > 0;
        });
  }
}
