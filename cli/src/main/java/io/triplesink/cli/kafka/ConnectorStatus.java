package io.triplesink.cli.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.internal.api.settings.Parsers;
import io.triplesink.graph.internal.api.settings.StoreSettings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** One connector, as Kafka Connect describes it. */
record ConnectorStatus(String name, JsonNode described) {
  private static final String RUNNING = "RUNNING";
  private static final String CAUSE = "Caused by: ";

  /** The TripleSink connectors that may write a keyspace. */
  static List<ConnectorStatus> writing(String keyspace, ConnectApi connect) {
    return connect.connectors().properties().stream()
        .map(each -> new ConnectorStatus(each.getKey(), each.getValue()))
        .filter(connector -> connector.mayWrite(keyspace))
        .sorted(Comparator.comparing(ConnectorStatus::name))
        .toList();
  }

  private boolean mayWrite(String keyspace) {
    String own = setting(StoreSettings.KEYSPACE.name());
    return setting("connector.class").matches("(.*\\.)?TripleSink(Connector)?")
        && (own.equalsIgnoreCase(keyspace)
            || own.contains("${")
            || !setting("tenant.source").matches("(?i)(none)?"));
  }

  void reportState(Findings findings) {
    JsonNode status = described.path("status");
    JsonNode tasks = status.path("tasks");
    long running = tasks.findValuesAsText("state").stream().filter(RUNNING::equals).count();
    String state = status.at("/connector/state").asText("unknown").toLowerCase(Locale.ROOT);
    findings.fact(
        "Connector",
        "%s: %s, with %d of %s running"
            .formatted(name, state, running, Terminal.count(tasks.size(), "task")));
    if (!state.equalsIgnoreCase(RUNNING)) {
      findings.problem("connector " + name + " " + whyNotRunning(status.path("connector")));
    } else if (tasks.isEmpty()) {
      findings.problem("connector " + name + " has no task yet");
    } else {
      for (JsonNode task : tasks) {
        if (!task.path("state").asText().equals(RUNNING)) {
          findings.problem(
              "task %d of connector %s %s"
                  .formatted(task.path("id").asInt(), name, whyNotRunning(task)));
        }
      }
    }
  }

  /** Connect wraps a task's own exception in one that says nothing. */
  private static String whyNotRunning(JsonNode part) {
    List<String> trace = part.path("trace").asText().lines().toList();
    if (trace.isEmpty()) {
      return "is " + part.path("state").asText("unknown").toLowerCase(Locale.ROOT);
    }
    String line =
        trace.stream().filter(each -> each.startsWith(CAUSE)).findFirst().orElse(trace.get(0));
    return "has failed: " + line.replaceFirst("^(" + CAUSE + ")?[\\w.$]+: ", "");
  }

  /** The ends are read before the commits, so no lag means that all up to this call is stored. */
  void reportLag(ConnectApi connect, Clients clients, Findings findings) {
    Map<String, String> settings = new HashMap<>(clients.settings());
    settings.put("max.poll.records", "1");
    settings.put(
        "isolation.level",
        described.at("/info/config/consumer.override.isolation.level").asText("read_uncommitted"));
    try (KafkaConsumer<byte[], byte[]> consumer = new Clients(settings).consumer()) {
      Backlog backlog = new Backlog(consumer);
      Map<TopicPartition, Backlog.Span> unread = new HashMap<>();
      List<String> topics = topics(backlog);
      for (String topic : topics) {
        Map<TopicPartition, Backlog.Span> spans = backlog.spans(topic);
        if (spans.isEmpty()) {
          throw new Failure(
              "connector " + name + " reads " + clients.describe(topic) + ", which does not exist");
        }
        unread.putAll(spans);
      }
      connect
          .committed(name)
          .forEach(
              (partition, offset) ->
                  unread.computeIfPresent(
                      partition, (key, span) -> past(offset, key, span, backlog, findings)));
      long lag = backlog.records(unread);
      findings.lag(lag);
      findings.fact("  Lag", Terminal.count(lag, "record") + " in " + String.join(", ", topics));
      reportDeadLetters(backlog, findings);
    }
  }

  private List<String> topics(Backlog backlog) {
    String regex = setting("topics.regex");
    List<String> topics;
    try {
      topics =
          regex.isEmpty()
              ? Parsers.list(setting("topics"))
              : backlog.topicsMatching(Pattern.compile(regex));
    } catch (PatternSyntaxException e) {
      throw new Failure("cannot read the topics.regex of connector " + name, e);
    }
    if (topics.isEmpty()) {
      throw new Failure("found no topic that connector " + name + " reads");
    }
    return topics;
  }

  private Backlog.Span past(
      long offset,
      TopicPartition partition,
      Backlog.Span span,
      Backlog backlog,
      Findings findings) {
    if (offset > span.end() && offset > backlog.end(partition)) {
      findings.problem(
          "connector %s has committed offset %d of %s, which ends before that: the topic was made again"
              .formatted(name, offset, partition));
    } else if (offset < span.first()) {
      findings.problem(
          "Kafka has deleted offsets %d to %d of %s, which connector %s had not committed"
              .formatted(offset, span.first() - 1, partition, name));
    }
    return new Backlog.Span(Math.max(offset, span.first()), span.end());
  }

  private void reportDeadLetters(Backlog backlog, Findings findings) {
    String topic = setting("errors.deadletterqueue.topic.name");
    if (topic.isEmpty()) {
      findings.fact("  Dead letters", "no topic is set for them");
      return;
    }
    long letters =
        backlog.spans(topic).values().stream().mapToLong(span -> span.end() - span.first()).sum();
    findings.fact("  Dead letters", String.format(Locale.ROOT, "%,d in %s", letters, topic));
    if (letters > 0) {
      findings.problem(
          "topic %s holds %s. See: triplesink dead-letters --topic %1$s"
              .formatted(topic, Terminal.count(letters, "dead letter")));
    }
  }

  /** Whether it reads the Kafka that its worker does. */
  boolean usesWorkersKafka() {
    return setting("consumer.override.bootstrap.servers").isEmpty();
  }

  private String setting(String setting) {
    return described.at("/info/config").path(setting).asText("").strip();
  }
}
