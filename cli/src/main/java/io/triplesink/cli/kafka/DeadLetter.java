package io.triplesink.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triplesink.formats.record.LetterHeaders;
import io.triplesink.graph.text.Printable;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter, as a line of an export. Bytes are a string if they are UTF-8, and else an object
 * with the field {@code base64}.
 */
record DeadLetter(JsonNode json) {
  private static final String CONTEXT = "__connect.errors.";
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  static DeadLetter of(ConsumerRecord<byte[], byte[]> letter) {
    ObjectNode json = NODES.objectNode().put("queue", letter.topic());
    context(letter, "topic").ifPresent(topic -> json.put("topic", topic));
    for (String field : new String[] {"partition", "offset"}) {
      context(letter, field)
          .filter(text -> text.matches("\\d{1,18}"))
          .ifPresent(number -> json.put(field, Long.parseLong(number)));
    }
    json.put(
        "cause",
        context(letter, "exception.message")
            .map(message -> message.replaceFirst("^[\\w.-]+ offset \\d+: ", ""))
            .orElse("unknown: set errors.deadletterqueue.context.headers.enable=true"));
    ObjectNode headers = json.putObject("headers");
    if (letter.timestamp() > 0) {
      // What a converter or transform refused was never stamped, so its time stands in.
      headers.put(LetterHeaders.STAMP, "" + TimeUnit.MILLISECONDS.toMicros(letter.timestamp()));
    }
    if (json.has("topic")) {
      headers.put(LetterHeaders.PLACE, new DeadLetter(json).place());
    }
    for (Header header : letter.headers()) {
      if (!header.key().startsWith(CONTEXT)) {
        headers.set(header.key(), node(header.value()));
      }
    }
    json.set("key", node(letter.key()));
    return new DeadLetter(
        letter.value() == null
            ? json.put("tombstone", true)
            : json.set("value", node(letter.value())));
  }

  String cause() {
    return json.path("cause").asText();
  }

  /** Empty if it has none, or one that is not text. */
  String header(String name) {
    return json.path("headers").path(name).asText("");
  }

  String place() {
    return json.has("topic")
        ? "%s-%s offset %s"
            .formatted(json.path("topic").asText(), json.path("partition"), json.path("offset"))
        : "";
  }

  /**
   * The record to send back, to the topic that it came from.
   *
   * @param named the dead-letter topic, or the record's own
   * @throws IllegalArgumentException if the line is not as it must be
   */
  ProducerRecord<byte[], byte[]> toRecord(String named, ToIntFunction<String> partitions) {
    boolean namesQueue = named.equals(json.path("queue").asText());
    String topic = json.path("topic").asText(namesQueue ? "" : named);
    check(!topic.isEmpty(), "it does not say which topic it came from: give that one as --topic");
    check(
        namesQueue || topic.equals(named),
        "it is a letter of topic " + Printable.quoted(topic) + ", not of " + named);
    // A value that is lost in mending must not turn the record into a deletion.
    check(
        json.hasNonNull("value") != json.path("tombstone").booleanValue(),
        "expected either a value or \"tombstone\": true");
    JsonNode headers = json.path("headers");
    check(
        headers.hasNonNull(LetterHeaders.STAMP),
        "it lacks the header " + LetterHeaders.STAMP + ", which keeps its place in the order");
    int partition = Math.floorMod(json.path("partition").asInt(), partitions.applyAsInt(topic));
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic, partition, bytes("key", json.path("key")), bytes("value", json.path("value")));
    for (Map.Entry<String, JsonNode> header : headers.properties()) {
      record.headers().add(header.getKey(), bytes("header", header.getValue()));
    }
    return record;
  }

  private static Optional<String> context(ConsumerRecord<byte[], byte[]> letter, String name) {
    return Optional.ofNullable(letter.headers().lastHeader(CONTEXT + name))
        .map(Header::value)
        .map(value -> new String(value, UTF_8));
  }

  private static JsonNode node(byte @Nullable [] bytes) {
    if (bytes == null) {
      return NODES.nullNode();
    }
    String text = new String(bytes, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), bytes)
        ? TextNode.valueOf(text)
        : NODES.objectNode().put("base64", Base64.getEncoder().encodeToString(bytes));
  }

  private static byte @Nullable [] bytes(String what, JsonNode node) {
    if (node.isNull() || node.isMissingNode()) {
      return null;
    }
    if (node.isTextual()) {
      check(UTF_8.newEncoder().canEncode(node.asText()), "its " + what + " has half a character");
      return node.asText().getBytes(UTF_8);
    }
    check(
        node.path("base64").isTextual(),
        "expected its " + what + " as a string, or as {\"base64\": \"...\"}");
    return Base64.getDecoder().decode(node.path("base64").asText());
  }

  private static void check(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
