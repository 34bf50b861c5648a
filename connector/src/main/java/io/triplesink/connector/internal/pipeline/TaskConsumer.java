package io.triplesink.connector.internal.pipeline;

import io.triplesink.formats.log.CommitNote;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the consumer that Connect runs for a task. Connect's API leads neither to it nor to the ids
 * of its topics, so this finds them by reflection. Its methods are for the task's thread.
 */
final class TaskConsumer {
  private static final Logger LOG = LoggerFactory.getLogger(TaskConsumer.class);
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(5);

  private @Nullable Consumer<?, ?> consumer;
  private Supplier<Map<?, ?>> topicIds = Map::of;

  TaskConsumer(SinkTaskContext context) {
    try {
      consumer = (Consumer<?, ?>) field(context, "consumer");
      Object metadata = field(field(consumer, "delegate"), "metadata");
      Method ids = metadata.getClass().getMethod("topicIds");
      topicIds = () -> (Map<?, ?>) invoke(ids, metadata);
    } catch (ReflectiveOperationException | ClassCastException e) {
      LOG.warn(
          "This release of Connect does not show its consumer ({}), so the task may not notice a"
              + " topic that is made again, or records that Kafka deletes unread.",
          e.toString());
    }
  }

  /** Where some partitions that have just been assigned start, as far as that is known. */
  Map<TopicPartition, Continuity> starts(
      Set<TopicPartition> assigned, Map<String, String> formerIds) {
    Consumer<?, ?> known = consumer;
    if (known == null || assigned.isEmpty()) {
      return Map.of();
    }
    try {
      Map<TopicPartition, OffsetAndMetadata> committed = known.committed(assigned);
      Map<TopicPartition, Continuity> starts = new HashMap<>();
      for (TopicPartition partition : assigned) {
        OffsetAndMetadata last = committed.get(partition);
        CommitNote note = last == null ? CommitNote.NONE : CommitNote.parse(last.metadata());
        String id = formerIds.getOrDefault(partition.topic(), log(partition).topicId());
        starts.put(partition, new Continuity(id, known.position(partition), note));
      }
      return starts;
    } catch (WakeupException meantForConnect) {
      Map<TopicPartition, Continuity> starts = starts(assigned, formerIds);
      known.wakeup();
      return starts;
    }
  }

  Continuity.Log log(TopicPartition partition) {
    return new Continuity.Log() {
      @Override
      public String topicId() {
        return Objects.toString(topicIds.get().get(partition.topic()), "");
      }

      @Override
      public OptionalLong position() {
        return ask(known -> known.position(partition, Duration.ZERO));
      }

      @Override
      public OptionalLong start() {
        return consumer == null
            ? OptionalLong.of(0)
            : ask(known -> known.beginningOffsets(List.of(partition), ANSWER_LIMIT).get(partition));
      }
    };
  }

  private OptionalLong ask(Function<Consumer<?, ?>, @Nullable Long> question) {
    Consumer<?, ?> known = consumer;
    if (known == null) {
      return OptionalLong.empty();
    }
    try {
      Long answer = question.apply(known);
      return answer == null ? OptionalLong.empty() : OptionalLong.of(answer);
    } catch (WakeupException meantForConnect) {
      // That is how Connect tells its own thread to pause or stop.
      known.wakeup();
      return OptionalLong.empty();
    } catch (TimeoutException noAnswer) {
      return OptionalLong.empty();
    }
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  private static Object invoke(Method method, Object owner) {
    try {
      return method.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new ConnectException(e);
    }
  }
}
