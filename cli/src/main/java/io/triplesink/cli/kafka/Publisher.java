package io.triplesink.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triplesink.cli.input.Input;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.log.CommitNote;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Piece;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Sends records to one partition of a topic, so that they keep their order. It is the partition
 * that a record keyed by the collection would go to.
 */
public final class Publisher implements AutoCloseable {
  private final Clients clients;
  private final Outbox outbox;
  private final String topic;
  private final int partition;
  private final Instant began = Instant.now();

  public Publisher(Map<String, String> settings, String topic, String collection) {
    this.clients = new Clients(settings);
    this.outbox = new Outbox(clients, topic);
    this.topic = topic;
    this.partition =
        Utils.toPositive(Utils.murmur2(collection.getBytes(UTF_8))) % outbox.partitions(topic);
  }

  /** Sends an input. A collection or source goes in a header, and yields to a record's own. */
  public void send(Input input, Optional<String> collection, Optional<String> source) {
    input.split("Publishing", piece -> send(input.name(), piece, collection, source, Map.of()));
  }

  void send(
      String file,
      Piece piece,
      Optional<String> collection,
      Optional<String> source,
      Map<String, String> headers) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(topic, partition, null, piece.value());
    record.headers().add("Content-Type", piece.contentType().getBytes(UTF_8));
    collection.ifPresent(name -> record.headers().add("collection", name.getBytes(UTF_8)));
    if (source.isPresent()) {
      record.headers().add("source", source.get().getBytes(UTF_8));
      record.headers().add(GivenSource.NAMED_HEADER, "true".getBytes(UTF_8));
    }
    headers.forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    outbox.send(record, () -> file + " line " + piece.line());
  }

  /** Sends one record as it is, or a tombstone if it has no value. */
  public void send(String key, @Nullable String value) {
    outbox.send(
        new ProducerRecord<>(
            topic, partition, key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8)),
        () -> value == null ? "the tombstone" : "the record");
  }

  /**
   * Sends the tombstone of a source, or else of the collection. A name that could be taken for JSON
   * goes as a JSON string.
   */
  public void sendTombstone(String collection, Optional<String> source) {
    String whole =
        collection.matches("\\w[\\w.:/-]*") ? collection : TextNode.valueOf(collection).toString();
    ObjectNode part = JsonNodeFactory.instance.objectNode().put("collection", collection);
    send(source.map(name -> part.put("g", name).toString()).orElse(whole), null);
  }

  /** Waits until Kafka has every record, and returns how many have been sent. */
  public long flush() {
    return outbox.flush();
  }

  /**
   * Waits until connectors have committed all that was flushed, and returns their names. It fails
   * if one has refused a record.
   */
  Set<String> awaitCommit() {
    SentOffsets sent = outbox.offsets();
    if (sent.isEmpty()) {
      throw new Failure("cannot wait: with acks=0, Kafka does not tell a record's offset");
    }
    TopicPartition where = new TopicPartition(topic, partition);
    return clients.reach(
        topic,
        () -> {
          Map<String, CommitNote> notes = Commits.await(clients, where, sent.end());
          notes.forEach(new Refusals(clients, where, sent, began)::check);
          return notes.keySet();
        });
  }

  @Override
  public void close() {
    outbox.close();
  }
}
