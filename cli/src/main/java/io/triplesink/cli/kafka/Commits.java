package io.triplesink.cli.kafka;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.log.CommitNote;
import io.triplesink.graph.failure.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Waits for the connectors that read a partition, which it knows by their consumer groups. */
final class Commits {
  private static final Duration INTERVAL = Duration.ofMillis(200);

  /** Long enough for a rebalance, or for a pattern to find a new topic. */
  private static final Duration ABSENCE_LIMIT = Duration.ofSeconds(30);

  private Commits() {}

  /**
   * Returns their notes, by name, once each has committed an offset. It fails if one stays away.
   */
  static Map<String, CommitNote> await(Clients clients, TopicPartition partition, long offset) {
    Instant start = Instant.now();
    Map<String, Instant> lastSeen = new HashMap<>();
    Map<String, CommitNote> done = new TreeMap<>();
    try (Groups groups = new Groups(clients)) {
      while (true) {
        readers(groups, partition).forEach(name -> lastSeen.put(name, Instant.now()));
        if (lastSeen.isEmpty() && isLongAgo(start)) {
          throw new Failure(
              "no connector is reading topic "
                  + partition.topic()
                  + ". The records wait there for one");
        }
        lastSeen.forEach(
            (name, seen) -> {
              OffsetAndMetadata last = groups.committed(Groups.OF_CONNECTOR + name).get(partition);
              if (last != null && last.offset() >= offset) {
                done.putIfAbsent(name, CommitNote.parse(last.metadata()));
              } else if (isLongAgo(seen)) {
                throw new Failure(
                    "connector "
                        + name
                        + " has stopped without committing the records: read its status");
              }
            });
        if (!done.isEmpty() && done.keySet().equals(lastSeen.keySet())) {
          return done;
        }
        Futures.sleep(INTERVAL);
      }
    }
  }

  private static List<String> readers(Groups groups, TopicPartition partition) {
    return groups.named(group -> group.startsWith(Groups.OF_CONNECTOR)).stream()
        .filter(group -> reads(group, partition))
        .map(group -> group.groupId().substring(Groups.OF_CONNECTOR.length()))
        .toList();
  }

  private static boolean reads(ConsumerGroupDescription group, TopicPartition partition) {
    return group.members().stream()
        .anyMatch(member -> member.assignment().topicPartitions().contains(partition));
  }

  private static boolean isLongAgo(Instant time) {
    return time.plus(ABSENCE_LIMIT).isBefore(Instant.now());
  }
}
