package io.triplesink.cli.kafka;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Kafka's consumer groups, which hold the offsets of connectors and of other readers. */
final class Groups implements AutoCloseable {
  /** What Connect puts before a connector's name. */
  static final String OF_CONNECTOR = "connect-";

  private final Admin admin;

  Groups(Clients clients) {
    this.admin = clients.admin();
  }

  Collection<ConsumerGroupDescription> named(Predicate<String> wanted) {
    List<String> names =
        get(admin.listGroups(ListGroupsOptions.forConsumerGroups()).all()).stream()
            .map(GroupListing::groupId)
            .filter(wanted)
            .toList();
    return get(admin.describeConsumerGroups(names).all()).values();
  }

  Map<TopicPartition, OffsetAndMetadata> committed(String group) {
    Map<TopicPartition, OffsetAndMetadata> offsets =
        new HashMap<>(get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()));
    offsets.values().removeIf(Objects::isNull);
    return offsets;
  }

  /** Kafka allows it only for a group with no members. */
  void commit(String group, Map<TopicPartition, OffsetAndMetadata> offsets) {
    get(admin.alterConsumerGroupOffsets(group, offsets).all());
  }

  @Override
  public void close() {
    admin.close();
  }

  private static <T> T get(Future<T> reply) {
    try {
      return reply.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new KafkaException(e.getCause());
    }
  }
}
