package io.triplesink.connector.internal.metrics;

import io.triplesink.graph.metrics.UsualTables;
import io.triplesink.graph.model.GraphListener;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleSupplier;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what a task does, and shows it under the JMX domain {@code io.triplesink}. */
public final class TaskMetrics implements TaskMXBean, GraphListener, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TaskMetrics.class);
  private static final MBeanServer JMX = ManagementFactory.getPlatformMBeanServer();

  private record TableMetrics(LongAdder rows, LongAdder steps, LongAdder nanos)
      implements TableMXBean {
    @Override
    public long getRows() {
      return rows.sum();
    }

    @Override
    public long getSteps() {
      return steps.sum();
    }

    @Override
    public double getSeconds() {
      return nanos.sum() / 1e9;
    }
  }

  private final LongAdder batches = new LongAdder();
  private final LongAdder changes = new LongAdder();
  private final LongAdder retries = new LongAdder();
  private final LongAdder badRecords = new LongAdder();
  private final LongAdder lost = new LongAdder();
  private final LongAdder dropped = new LongAdder();
  private final LongAdder mergedQuads = new LongAdder();
  private final LongAdder skippedQuads = new LongAdder();
  private final LongAdder deletions = new LongAdder();
  private final Map<String, TableMetrics> tables = new ConcurrentHashMap<>();
  private final Map<String, Long> largestPartitions = new ConcurrentHashMap<>();
  private final String labels;
  private final List<ObjectName> registered = new ArrayList<>();
  private boolean closed;
  private volatile long recordAgeMillis;
  private volatile DoubleSupplier stalledSeconds = () -> 0;

  /** Shows the metrics over JMX until they are closed. */
  public TaskMetrics(String connector, String task) {
    String name = connector.matches("[\\w.-]+") ? connector : ObjectName.quote(connector);
    this.labels = "connector=" + name + ",task=" + task;
    UsualTables.all().forEach(table -> tables.put(table, show(table)));
    register("type=task," + labels, this);
  }

  public void badRecord() {
    badRecords.increment();
  }

  public void lost(long records) {
    lost.add(records);
  }

  public void quads(int merged, int skipped) {
    mergedQuads.add(merged);
    skippedQuads.add(skipped);
  }

  public void wroteRecordOf(long epochMillis) {
    recordAgeMillis = Math.max(0, System.currentTimeMillis() - epochMillis);
  }

  public void measureStallsWith(DoubleSupplier seconds) {
    stalledSeconds = seconds;
  }

  @Override
  public void wroteRows(String table, int rows, Duration took) {
    TableMetrics metrics = tables.computeIfAbsent(table, this::show);
    metrics.rows().add(rows);
    metrics.steps().increment();
    metrics.nanos().add(took.toNanos());
  }

  @Override
  public void measuredLargestPartition(String keyspace, String table, long bytes) {
    largestPartitions.put(keyspace, bytes);
  }

  @Override
  public void wroteBatch(int size) {
    batches.increment();
    changes.add(size);
  }

  @Override
  public void retried() {
    retries.increment();
  }

  @Override
  public void droppedAtFence(int inserts) {
    dropped.add(inserts);
  }

  @Override
  public void deletionStarted() {
    deletions.increment();
  }

  @Override
  public void deletionEnded() {
    deletions.decrement();
  }

  @Override
  public long getBatches() {
    return batches.sum();
  }

  @Override
  public long getChanges() {
    return changes.sum();
  }

  @Override
  public long getRetries() {
    return retries.sum();
  }

  @Override
  public long getBadRecords() {
    return badRecords.sum();
  }

  @Override
  public long getLostRecords() {
    return lost.sum();
  }

  @Override
  public long getDroppedAtFence() {
    return dropped.sum();
  }

  @Override
  public long getMergedQuads() {
    return mergedQuads.sum();
  }

  @Override
  public long getSkippedQuads() {
    return skippedQuads.sum();
  }

  @Override
  public long getDeletionsUnderWay() {
    return deletions.sum();
  }

  @Override
  public double getRecordAgeSeconds() {
    return recordAgeMillis / 1e3;
  }

  @Override
  public double getStalledSeconds() {
    return stalledSeconds.getAsDouble();
  }

  @Override
  public long getLargestPartitionBytes() {
    return largestPartitions.values().stream().max(Long::compare).orElse(0L);
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (ObjectName name : registered) {
      try {
        JMX.unregisterMBean(name);
      } catch (JMException e) {
        LOG.warn("Could not withdraw the metrics {}", name, e);
      }
    }
  }

  private TableMetrics show(String table) {
    TableMetrics metrics = new TableMetrics(new LongAdder(), new LongAdder(), new LongAdder());
    register("type=table," + labels + ",table=" + table, metrics);
    return metrics;
  }

  /** A write that ends after its task must not take a name that the next task needs. */
  private synchronized void register(String properties, Object bean) {
    if (closed) {
      return;
    }
    try {
      registered.add(
          JMX.registerMBean(bean, new ObjectName("io.triplesink:" + properties)).getObjectName());
    } catch (JMException e) {
      LOG.warn("Could not show the metrics {}: {}", properties, e.toString());
    }
  }
}
