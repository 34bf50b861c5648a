package io.triplesink.benchmarks.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.devstack.CheckedProducer;
import io.triplesink.devstack.Checkout;
import io.triplesink.devstack.ConnectWorker;
import io.triplesink.devstack.KafkaBroker;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.devstack.Topics;
import io.triplesink.graph.model.Triple;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A broker and a Connect worker with this checkout's packaged plugin. */
public final class Worker implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int TRIPLES_IN_A_TURN = 1000;
  private static final Duration POLL = Duration.ofMillis(50);

  private final KafkaBroker kafka;
  private final ConnectWorker connect;
  private final Jvm jvm;
  private final Topics topics;
  private final CheckedProducer producer;

  /** Starts both, in a folder of their own. */
  public Worker(Path folder) {
    Path plugin = Checkout.root().resolve("connector/target/plugin");
    kafka = new KafkaBroker(folder.resolve("kafka"), Releases.CURRENT, Ports.free());
    connect =
        new ConnectWorker(
            folder.resolve("connect"), Releases.CURRENT, Ports.free(), kafka.address(), plugin);
    kafka.start();
    connect.start();
    jvm = Jvm.of(connect);
    topics = new Topics(kafka.address());
    producer = new CheckedProducer(kafka.address());
  }

  public Jvm jvm() {
    return jvm;
  }

  /**
   * A new topic with a partition for each task, for the connector of {@code
   * config/plain-json.json}.
   */
  public Sink topic(Site site, int tasks) {
    Map<String, String> settings;
    try {
      settings =
          JSON.convertValue(
              JSON.readTree(Checkout.root().resolve("config/plain-json.json").toFile())
                  .path("config"),
              new TypeReference<>() {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    settings.putAll(site.settings());
    settings.put("topics", site.keyspace());
    settings.put("tasks.max", Integer.toString(tasks));
    topics.create(site.keyspace(), tasks);
    return new Sink(site.keyspace(), settings, tasks);
  }

  @Override
  public void close() {
    producer.close();
    topics.close();
    connect.close();
    kafka.close();
  }

  /** A connector and its topic, which have one name. */
  public final class Sink implements AutoCloseable {
    private final String name;
    private final Map<String, String> settings;
    private final int tasks;
    private long sent;
    private int partition;

    private Sink(String name, Map<String, String> settings, int tasks) {
      this.tasks = tasks;
      this.name = name;
      this.settings = settings;
    }

    public int tasks() {
      return tasks;
    }

    /** Creates the connector. */
    public Sink register() {
      connect.rest().register(name, settings);
      return this;
    }

    /** Produces one JSON record for each triple, and waits until the broker has them. */
    public void produce(Stream<StoredTriple> rows) {
      rows.forEach(row -> send(json(row), 1));
      flush();
    }

    /** The same with records of the caller's, each of which holds one list's triples. */
    public <T> void produce(List<List<T>> lists, Function<List<T>, byte[]> record) {
      lists.forEach(list -> send(record.apply(list), list.size()));
      flush();
    }

    private void flush() {
      producer.flush();
      partition = (partition + 1) % tasks;
    }

    private void send(byte[] record, int triples) {
      int turn = (int) (partition + sent / TRIPLES_IN_A_TURN) % tasks;
      producer.send(new ProducerRecord<>(name, turn, null, record));
      sent += triples;
    }

    /** Waits until the task reports all that was produced as written. */
    public void awaitWritten() {
      String task = "io.triplesink:type=task,task=*,connector=" + name;
      AtomicInteger polls = new AtomicInteger();
      Waiting.until(
          "the connector has caught up",
          POLL,
          () -> {
            if (polls.incrementAndGet() % 100 == 0) {
              Optional<String> failure = connect.rest().failure(name);
              if (failure.isPresent()) {
                throw new IllegalStateException("the connector failed: " + failure.get());
              }
            }
            return jvm.sum(task, "Changes") >= sent;
          });
    }

    public void pause() {
      connect.rest().call("PUT", "/connectors/" + name + "/pause", null);
      Waiting.until(
          "the tasks are paused",
          POLL,
          () ->
              connect
                  .rest()
                  .status(name)
                  .path("tasks")
                  .findValuesAsText("state")
                  .equals(Collections.nCopies(tasks, "PAUSED")));
    }

    public void resume() {
      connect.rest().call("PUT", "/connectors/" + name + "/resume", null);
    }

    @Override
    public void close() {
      connect.rest().delete(name);
      Waiting.until(
          "the task has stopped",
          POLL,
          () -> jvm.sum("io.triplesink:type=task,task=*,connector=" + name, "Changes") == 0);
      topics.delete(name);
    }

    private static byte[] json(StoredTriple row) {
      Triple triple = row.triple();
      return JSON.createObjectNode()
          .put("collection", row.collection())
          .put("s", triple.s())
          .put("p", triple.p())
          .put("o", triple.o())
          .toString()
          .getBytes(UTF_8);
    }
  }
}
