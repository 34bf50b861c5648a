package io.triplesink.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.triplesink.cli.input.Input;
import io.triplesink.cli.kafka.Publisher;
import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.devstack.ConnectWorker;
import io.triplesink.devstack.Releases;
import io.triplesink.devstack.Stack;
import io.triplesink.devstack.StackException;
import io.triplesink.devstack.Topics;
import io.triplesink.formats.record.Format;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.CollectionInfo;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** The story that {@code triplesink demo} tells. Every figure in it is read from the servers. */
record Demo(Example example, Topics topics, Publisher publisher, KnowledgeGraph graph) {
  private static final String DOCUMENTS = "config/documents.json";
  private static final String QUESTION = "What does the prey of the orca eat?";
  private static final int SHOWN = 3;
  private static final int CELL_CHARS = 18;
  private static final String CAUSE_HEADER = "__connect.errors.exception.message";

  /** Tells it on a stack of its own, whose files outlive this JVM only if a server has failed. */
  static void run(List<Input> inputs, Optional<String> named) throws IOException {
    Path folder = Files.createTempDirectory("triplesink-demo");
    Stack stack = Stack.onFreePorts(folder, Releases.CURRENT, Example.plugin());
    AtomicBoolean keepLogs = new AtomicBoolean();
    Runnable cleanUp =
        () -> {
          stack.close();
          if (!keepLogs.get()) {
            FileUtils.deleteQuietly(folder.toFile());
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(cleanUp));
    Terminal.print(
        "1. Starting Cassandra, Kafka and Kafka Connect on this machine (about half a minute)");
    try {
      Example first = Example.register(stack.start(), Example.PLAIN_JSON, Map.of());
      List<Input> chosen = inputs.isEmpty() ? List.of(sample(folder)) : inputs;
      with(first, demo -> demo.tell(chosen, named));
      step("6. Taking a document back, on a topic keyed by document, from " + DOCUMENTS);
      with(
          Example.register(stack, DOCUMENTS, Map.of("search.index", "true")),
          demo -> {
            demo.withdrawDocument();
            demo.answerQuestion();
          });
      step("Stopping the servers. For a stack that stays up, run: bin/triplesink dev");
    } catch (StackException e) {
      keepLogs.set(true);
      throw e;
    }
  }

  private static void with(Example example, Consumer<Demo> story) {
    String kafka = example.stack().kafka().address();
    try (Topics topics = new Topics(kafka);
        Publisher publisher =
            new Publisher(Map.of("bootstrap.servers", kafka), example.topic(), "default");
        KnowledgeGraph graph = KnowledgeGraph.connect(example.graphSettings())) {
      story.accept(new Demo(example, topics, publisher, graph));
    }
  }

  private static Input sample(Path folder) throws IOException {
    Path file = folder.resolve("sample.jsonl");
    try (InputStream in = requireNonNull(Demo.class.getResourceAsStream("sample.jsonl"))) {
      Files.copy(in, file);
    }
    return new Input(file, Format.JSON, null);
  }

  private void tell(List<Input> inputs, Optional<String> named) {
    Terminal.printAll(Columns.indented(example.addresses()));
    step("2. Registered the connector over REST, from config/plain-json.json");
    Terminal.print(
        "  PUT %s/connectors/%s/config",
        example.stack().connect().rest().address(), example.connector());

    step(
        "3. Streaming triples from topic %s into keyspace %s"
            .formatted(example.topic(), example.keyspace()));
    inputs.forEach(input -> publisher.send(input, named, Optional.empty()));
    Terminal.print("  %s sent", Printable.count(publisher.flush(), "record"));
    awaitConnector();
    graph.createSchema();
    showRows(graph.verify(Repair.NONE));
    showDeadLetters();
    List<CollectionInfo> collections = graph.collections();
    if (collections.isEmpty()) {
      throw new Failure("the input held no good triple, so there is nothing to look up");
    }
    String collection = collections.get(collections.size() - 1).name();
    step(
        "4. The eight lookups in collection "
            + Printable.quoted(collection)
            + ", each served by its own table");
    showLookups(collection);

    step(
        "5. Sending a tombstone: a record with the key "
            + Printable.quoted(collection)
            + " and no value");
    Terminal.print("  collections before: %s", names(collections));
    publisher.sendTombstone(collection, Optional.empty());
    awaitConnector();
    Terminal.print("  collections after:  %s", names(graph.collections()));
    Terminal.print("  what is left of %s:", Printable.quoted(collection));
    showRows(graph.verify(collection, Repair.NONE));
  }

  private void withdrawDocument() {
    publisher.send("field-guide", "[['otter', 'eats', 'clams']]".replace('\'', '"'));
    publisher.send(
        "blog-post", "[['otter', 'eats', 'clams'], ['otter', 'is a', 'fish']]".replace('\'', '"'));
    awaitConnector();
    Terminal.print("  Two documents assert one fact:");
    showSources();
    publisher.send("blog-post", null);
    awaitConnector();
    Terminal.print("  After a tombstone with the key \"blog-post\", the fact stays:");
    showSources();
  }

  private void answerQuestion() {
    step("7. Asking a question that takes two documents to answer");
    publisher.send(
        "survey", "[['orca', 'hunts', 'otter'], ['walrus', 'rests on', 'ice']]".replace('\'', '"'));
    awaitConnector();
    Terminal.print("  %s", QUESTION);
    Terminal.printAll(
        Columns.indented(
            graph.retrieve(example.topic(), QUESTION).triples().stream()
                .map(
                    fact ->
                        List.of(
                            "  " + fact.s(),
                            fact.p(),
                            fact.o(),
                            "from " + String.join(", ", fact.sources())))
                .toList()));
  }

  /** The example names its collection after its topic. */
  private void showSources() {
    List<Triple> triples = graph.getAll(example.topic());
    Map<Triple, List<String>> sources = graph.sources(example.topic()).of(triples, SHOWN);
    List<List<String>> rows = new ArrayList<>();
    for (Triple triple : triples) {
      String names =
          sources.getOrDefault(triple, List.of()).stream().sorted().collect(joining(", "));
      rows.add(List.of("  " + triple.s(), triple.p(), triple.o(), "from " + names));
    }
    rows.sort(Comparator.comparing(row -> row.get(1)));
    Terminal.printAll(Columns.indented(rows));
  }

  private void awaitConnector() {
    publisher.flush();
    ConnectWorker worker = example.stack().connect();
    long total = topics.size(example.topic());
    try (Progress progress = Progress.of("Writing", "records", total)) {
      for (long done = 0; done < total; ) {
        Futures.sleep(Duration.ofMillis(200));
        Optional<String> failure = worker.rest().failure(example.connector());
        if (failure.isPresent()) {
          throw new StackException("the connector failed: see " + worker.log());
        }
        if (!example.stack().cassandra().isRunning()) {
          throw new StackException("Cassandra ended: see " + example.stack().cassandra().log());
        }
        long committed = topics.committed(example.connector(), example.topic());
        progress.accept(committed - done);
        done = committed;
      }
    }
  }

  private static void showRows(Verification tables) {
    Terminal.printAll(
        Columns.indented(
            tables.rows().entrySet().stream()
                .map(e -> List.of(e.getKey(), Printable.count(e.getValue(), "triple")))
                .toList()));
    if (!tables.isClean()) {
      throw new Failure("the tables do not agree: " + tables.differences());
    }
  }

  private void showDeadLetters() {
    Terminal.print(
        "  %s in the dead-letter queue",
        Printable.count(topics.size(example.deadLetterTopic()), "bad record"));
    topics.read(
        example.deadLetterTopic(),
        letter -> {
          if (letter.offset() < SHOWN) {
            Terminal.print(
                "    %s", new String(letter.headers().lastHeader(CAUSE_HEADER).value(), UTF_8));
          }
        });
  }

  private void showLookups(String collection) {
    List<Triple> some = graph.getAll(collection);
    Map<String, Long> uses = some.stream().collect(groupingBy(Triple::s, Collectors.counting()));
    Triple sample =
        Collections.max(some, Comparator.comparing(triple -> uses.getOrDefault(triple.s(), 0L)));
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("LOOKUP", "PATTERN", "TABLE", "FOUND")));
    for (Lookup lookup : Lookup.values()) {
      String fixed = lookup.toString();
      TriplePattern pattern =
          new TriplePattern(
              fixed.contains("s") ? sample.s() : null,
              fixed.contains("p") ? sample.p() : null,
              fixed.contains("o") ? sample.o() : null);
      Page page = graph.findPage(collection, pattern, StoreSettings.MAX_PAGE, null);
      rows.add(
          List.of(
              pattern.lookup().toString(),
              "(" + cell(pattern.s()) + ", " + cell(pattern.p()) + ", " + cell(pattern.o()) + ")",
              page.table(),
              (page.cursor() == null ? "" : "at least ")
                  + Printable.count(page.triples().size(), "triple")));
    }
    Terminal.printAll(Columns.indented(rows));
  }

  /** The end of a long IRI says more than its start. */
  private static String cell(@Nullable String cell) {
    if (cell == null) {
      return "?";
    }
    return cell.length() <= CELL_CHARS
        ? cell
        : "..." + cell.substring(cell.length() - CELL_CHARS + 3);
  }

  private static String names(List<CollectionInfo> collections) {
    return collections.isEmpty()
        ? "none"
        : collections.stream().map(CollectionInfo::name).collect(joining(", "));
  }

  private static void step(String title) {
    Terminal.printAll(Stream.of("", title));
  }
}
