package io.triplesink.cli.kafka;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink take-over}. */
@Command(
    name = "take-over",
    description = "Has a stopped connector go on where TrustGraph's triple writer stopped.")
public final class TakeOverCommand implements Runnable {
  /** The groups of TrustGraph's writer: one for each flow, and from v2.4 on, each workspace. */
  private static final Pattern WRITERS = Pattern.compile("triples-write--.+--input");

  @Option(
      names = "--connector",
      paramLabel = "NAME",
      required = true,
      description = "The connector's name.")
  private String connector = "";

  @Option(
      names = "--back",
      description = "Have TrustGraph's writer go on where the connector stopped.")
  private boolean back;

  @Option(
      names = "--connect",
      paramLabel = "URL",
      defaultValue = "${env:TRIPLESINK_CONNECT}",
      description =
          "Kafka Connect's REST API, which is asked whether the connector exists. Default: TRIPLESINK_CONNECT.")
  private @Nullable String url;

  @Mixin private KafkaOptions kafka = new KafkaOptions();

  @Override
  public void run() {
    checkName();
    Clients clients = new Clients(kafka.settings());
    try (Groups groups = new Groups(clients)) {
      String own = Groups.OF_CONNECTOR + connector;
      List<String> writers = stoppedWriters(groups, own);
      if (back) {
        giveBack(groups, own, writers);
      } else {
        Map<TopicPartition, Long> written = new HashMap<>();
        for (String writer : writers) {
          offsets(groups, writer)
              .forEach((partition, offset) -> written.merge(partition, offset, Math::min));
        }
        advance(groups, own, written);
      }
    } catch (KafkaException e) {
      throw new Failure(
          "cannot move offsets in Kafka at %s: %s"
              .formatted(
                  clients.settings().get("bootstrap.servers"),
                  requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  /** Kafka takes offsets for any name. */
  private void checkName() {
    if (url == null) {
      Terminal.say("The connector's name is not checked: for that, add --connect URL.");
    } else if (!new ConnectApi(url).connectors().has(connector)) {
      throw new Failure(
          "Kafka Connect has no connector named %s, so nothing was changed: register it first"
              .formatted(Printable.quoted(connector)));
    }
  }

  /** Throws unless both sides have stopped reading, so that their offsets are final. */
  private static List<String> stoppedWriters(Groups groups, String own) {
    List<String> writers = new ArrayList<>();
    for (ConsumerGroupDescription group :
        groups.named(WRITERS.asMatchPredicate().or(own::equals))) {
      boolean isOwn = group.groupId().equals(own);
      if (!group.members().isEmpty()) {
        throw new Failure(
            "consumer group %s is still reading, so nothing was changed: %s"
                .formatted(
                    group.groupId(),
                    isOwn ? "stop the connector" : "take its flow from triples-write"));
      }
      if (!isOwn) {
        writers.add(group.groupId());
      }
    }
    if (writers.isEmpty()) {
      throw new Failure(
          "Kafka has no consumer group named triples-write--...--input, so nothing was changed."
              + " Check --bootstrap-server. Kafka forgets a group that has not read for 7 days");
    }
    return writers;
  }

  private static void giveBack(Groups groups, String own, List<String> writers) {
    Map<TopicPartition, Long> written = offsets(groups, own);
    if (written.isEmpty()) {
      throw new Failure("consumer group " + own + " has no offsets: check --connector");
    }
    for (String writer : writers) {
      Map<TopicPartition, Long> share = new HashMap<>(written);
      share.keySet().retainAll(offsets(groups, writer).keySet());
      advance(groups, writer, share);
    }
  }

  /** A group is never sent back, so the command can be run again. */
  private static void advance(Groups groups, String group, Map<TopicPartition, Long> to) {
    Map<TopicPartition, Long> now = offsets(groups, group);
    Map<TopicPartition, OffsetAndMetadata> moved = new HashMap<>();
    to.forEach(
        (partition, offset) -> {
          if (offset > now.getOrDefault(partition, -1L)) {
            moved.put(partition, new OffsetAndMetadata(offset));
          }
        });
    if (!moved.isEmpty()) {
      groups.commit(group, moved);
    }
    Terminal.print(
        "Moved %s of consumer group %s.", Printable.count(moved.size(), "offset"), group);
    Terminal.printAll(
        moved.entrySet().stream()
            .map(each -> "  " + each.getKey() + " goes on at offset " + each.getValue().offset())
            .sorted());
  }

  private static Map<TopicPartition, Long> offsets(Groups groups, String group) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    groups.committed(group).forEach((partition, offset) -> offsets.put(partition, offset.offset()));
    return offsets;
  }
}
