package io.triplesink.cli.local;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.devstack.Checkout;
import io.triplesink.devstack.Stack;
import io.triplesink.devstack.Topics;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The connector of a file in {@code config}, on a local stack. */
record Example(Stack stack, String connector, Map<String, String> settings) {
  static final String PLAIN_JSON = "config/plain-json.json";

  static Path plugin() {
    return Checkout.root().resolve("connector/target/plugin");
  }

  /** Creates the topic, and registers the connector over REST, with some further settings. */
  static Example register(Stack stack, String name, Map<String, String> more) {
    Path file = Checkout.root().resolve(name);
    ObjectMapper json = new ObjectMapper();
    JsonNode read;
    try {
      read = json.readTree(Files.readString(file));
    } catch (IOException e) {
      throw Failure.reading(file, e);
    }
    Map<String, String> settings = json.convertValue(read.path("config"), new TypeReference<>() {});
    settings.putAll(more);
    settings.put(StoreSettings.CONTACT_POINTS.name(), stack.cassandra().address());
    Example example = new Example(stack, read.path("name").asText(), settings);
    try (Topics topics = new Topics(stack.kafka().address())) {
      topics.ensure(example.topic());
    }
    stack.connect().rest().register(example.connector(), settings);
    return example;
  }

  String topic() {
    return requireNonNull(settings.get("topics"));
  }

  String deadLetterTopic() {
    return requireNonNull(settings.get("errors.deadletterqueue.topic.name"));
  }

  String keyspace() {
    return requireNonNull(settings.get(StoreSettings.KEYSPACE.name()));
  }

  /** The keyspace is new and has no legacy table, whatever the environment says. */
  GraphSettings graphSettings() {
    Map<String, String> own = new HashMap<>(settings);
    own.keySet().retainAll(StoreSettings.ALL.stream().map(Setting::name).toList());
    return GraphSettings.from(own).with(StoreSettings.USE_LEGACY.name(), "false");
  }

  List<List<String>> addresses() {
    return List.of(
        List.of("Cassandra", stack.cassandra().address()),
        List.of("Kafka", stack.kafka().address()),
        List.of("Kafka Connect", stack.connect().rest().address().toString()));
  }
}
