package io.triplesink.connector.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.LetterHeaders;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/**
 * Hands bad records to Connect's error reporters, and makes sure that none is lost there.
 *
 * <p>When the producer refuses a dead letter at once, for its size or for want of permission,
 * Connect reports it as sent. Only its own count of failures tells that from a quick success.
 */
public final class DeadLetters {
  private static final String ADVICE =
      " could not be written to the dead-letter queue, so the task stops rather than lose it. The"
          + " worker's log has the cause. If it is too large, raise"
          + " producer.override.max.request.size and the topic's max.message.bytes.";

  private final SinkTaskContext context;
  private final SinkConfig config;
  private final Executor waiter;
  private final Queue<Runnable> due = new ConcurrentLinkedQueue<>();

  /** The executor waits for Kafka's answers. */
  public DeadLetters(SinkTaskContext context, SinkConfig config, Executor waiter) {
    this.context = context;
    this.config = config;
    this.waiter = waiter;
  }

  /** The memory that a record takes until it has been reported. */
  public static long bytes(SinkRecord record) {
    return RawRecords.of(record).map(raw -> Math.max(0, raw.serializedValueSize())).orElse(0);
  }

  /** Queues a record, on any thread. The result is done once its dead letter is durable. */
  public CompletableFuture<?> send(SinkRecord record, String problem, long stamp) {
    return CompletableFuture.supplyAsync(() -> report(record, problem, stamp), due::add)
        .thenAcceptAsync(Runnable::run, waiter);
  }

  /** Reports what is queued. Connect's reporter is safe only on the task's thread. */
  public void reportDue() {
    for (Runnable next = due.poll(); next != null; next = due.poll()) {
      next.run();
    }
  }

  /** The action that is returned waits for the letter, and throws if it never will be durable. */
  private Runnable report(SinkRecord record, String problem, long stamp) {
    String place = RecordReader.place(record);

    SinkRecord letter =
        RawRecords.of(record)
            .map(raw -> RawRecords.with(record, letter(raw, place, stamp)))
            .orElse(record);
    Future<Void> sent =
        context
            .errantRecordReporter()
            .report(letter, new BadRecordException(place + ": " + problem));
    boolean lost = config.hasDeadLetterTopic() && sent.isDone() && !isKnownToHaveLostNone();
    return () -> {
      String failure = "the bad record at " + place + " (" + problem + ")" + ADVICE;
      if (lost) {
        throw new ConnectException(failure);
      }
      try {
        sent.get();
      } catch (InterruptedException | ExecutionException e) {
        throw new ConnectException(failure, e);
      }
    };
  }

  /** A letter is dated now: Kafka's retention goes by that, and the header keeps the order. */
  private static ConsumerRecord<byte[], byte[]> letter(
      ConsumerRecord<byte[], byte[]> raw, String place, long stamp) {
    Headers headers = new RecordHeaders(raw.headers().toArray());
    headers
        .remove(LetterHeaders.VERSION)
        .remove(LetterHeaders.STAMP)
        .add(LetterHeaders.STAMP, Long.toString(stamp).getBytes(UTF_8));
    if (headers.lastHeader(LetterHeaders.PLACE) == null) {
      headers.add(LetterHeaders.PLACE, place.getBytes(UTF_8));
    }
    return new ConsumerRecord<>(
        raw.topic(),
        raw.partition(),
        raw.offset(),
        System.currentTimeMillis(),
        raw.timestampType(),
        raw.serializedKeySize(),
        raw.serializedValueSize(),
        raw.key(),
        raw.value(),
        headers,
        raw.leaderEpoch());
  }

  private boolean isKnownToHaveLostNone() {
    MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
    List<String> spellings = List.of(config.connector(), ObjectName.quote(config.connector()));
    try {
      ObjectName tasks =
          new ObjectName("kafka.connect:type=task-error-metrics,task=" + config.task() + ",*");
      for (ObjectName name : jmx.queryNames(tasks, null)) {
        if (spellings.contains(name.getKeyProperty("connector"))) {
          return jmx.getAttribute(name, "deadletterqueue-produce-failures") instanceof Number count
              && count.longValue() == 0;
        }
      }
      return false;
    } catch (JMException unknown) {
      return false;
    }
  }
}
