package io.triplesink.cli.kafka;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.log.CommitNote;
import io.triplesink.formats.log.ResentLetters;
import io.triplesink.formats.record.LetterHeaders;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** One connector, as Kafka Connect describes it. */
record ConnectorStatus(String name, JsonNode described) {
  private static final String RUNNING = "RUNNING";
  private static final String CAUSE = "Caused by: ";

  /** Nobody can take a loss back, so it must stop being a problem by itself. */
  private static final Duration LOSS_IS_NEWS = Duration.ofDays(1);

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
            .formatted(name, state, running, Printable.count(tasks.size(), "task")));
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
      Map<TopicPartition, CommitNote> notes = notes(clients);
      connect
          .committed(name)
          .forEach(
              (partition, offset) ->
                  unread.computeIfPresent(
                      partition,
                      (key, span) ->
                          past(
                              Math.max(offset, notes.getOrDefault(key, CommitNote.NONE).read()),
                              key,
                              span,
                              backlog,
                              findings)));
      long lag = backlog.records(unread);
      findings.lag(lag);
      findings.fact("  Lag", Printable.count(lag, "record") + " in " + String.join(", ", topics));
      notes.forEach((partition, note) -> reportLoss(partition, note, findings));
    }
  }

  /** Connect's API shows offsets without their metadata. */
  private Map<TopicPartition, CommitNote> notes(Clients clients) {
    String own = setting("consumer.override.group.id");
    Map<TopicPartition, CommitNote> notes =
        new TreeMap<>(Comparator.comparing(TopicPartition::toString));
    try (Groups groups = new Groups(clients)) {
      groups
          .committed(own.isEmpty() ? Groups.OF_CONNECTOR + name : own)
          .forEach(
              (partition, offset) -> notes.put(partition, CommitNote.parse(offset.metadata())));
    }
    return notes;
  }

  private void reportLoss(TopicPartition partition, CommitNote note, Findings findings) {
    if (note.lost() == 0) {
      return;
    }
    Instant noticed = Instant.ofEpochMilli(note.lostAt()).truncatedTo(ChronoUnit.SECONDS);
    String loss =
        "Kafka deleted %s of %s before connector %s had read them, as last noticed at %s"
            .formatted(Printable.count(note.lost(), "record"), partition, name, noticed);
    if (noticed.plus(LOSS_IS_NEWS).isAfter(Instant.now())) {
      findings.problem(loss + ". Send them again, and raise the topic's retention");
    } else {
      findings.fact("  Lost", loss);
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

  /** The settings reach the Cassandra in which the connector notes the letters that were resent. */
  void reportDeadLetters(Clients clients, Settings store, Findings findings) {
    String topic = setting("errors.deadletterqueue.topic.name");
    if (topic.isEmpty()) {
      findings.fact("  Dead letters", "no topic is set for them");
      return;
    }
    long held;
    try (KafkaConsumer<byte[], byte[]> consumer = clients.consumer()) {
      held =
          new Backlog(consumer)
              .spans(topic).values().stream().mapToLong(span -> span.end() - span.first()).sum();
    }
    Collection<String> places =
        held == 0 ? List.of() : unmended(new LetterQueue(clients, topic), store);
    long letters = places.size();
    findings.fact(
        "  Dead letters",
        String.format(Locale.ROOT, "%,d in %s", letters, topic)
            + (letters < held ? ", apart from those that have been resent" : ""));
    if (letters > 0) {
      findings.problem(
          "topic %s holds %s to mend%s. See: triplesink dead-letters --topic %1$s"
              .formatted(topic, Printable.count(letters, "dead letter"), firstOf(places)));
    }
  }

  /**
   * Where their records came from. One that was resent and refused again has two letters, and
   * counts once.
   */
  private Collection<String> unmended(LetterQueue queue, Settings settings) {
    String keyspace = setting(StoreSettings.KEYSPACE.name());
    Set<Long> resent;
    try (KnowledgeGraph graph = KnowledgeGraph.connect(GraphSettings.from(settings.values()))) {
      ChangeWriter store = (keyspace.contains("${") ? graph : graph.inKeyspace(keyspace)).changes();
      resent = new ResentLetters(queue.topic(), store::checkpoints).keys();
    }
    Map<Long, String> places = new LinkedHashMap<>();
    List<String> unplaced = new ArrayList<>();
    queue.read(
        letter -> {
          String place = letter.header(LetterHeaders.PLACE);
          long key = ResentLetters.key(place, letter.header(LetterHeaders.STAMP));
          if (place.isEmpty() && !resent.contains(key)) {
            unplaced.add(place);
          } else if (!resent.contains(key)) {
            places.put(key, place);
          }
        });
    return Stream.concat(places.values().stream(), unplaced.stream()).toList();
  }

  private static String firstOf(Collection<String> places) {
    String first =
        places.stream()
            .filter(place -> !place.isEmpty())
            .limit(3)
            .map(Printable::of)
            .collect(joining(", "));
    return first.isEmpty() ? "" : " (from " + first + (places.size() > 3 ? ", ...)" : ")");
  }

  /** Whether it reads the Kafka that its worker does. */
  boolean usesWorkersKafka() {
    return setting("consumer.override.bootstrap.servers").isEmpty();
  }

  private String setting(String setting) {
    return described.at("/info/config").path(setting).asText("").strip();
  }
}
