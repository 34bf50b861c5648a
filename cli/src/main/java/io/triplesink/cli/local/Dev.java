package io.triplesink.cli.local;

import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.devstack.Checkout;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Server;
import io.triplesink.devstack.Stack;
import io.triplesink.devstack.StackException;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.server.serve.GraphServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A local stack that keeps its data, and runs until this JVM is stopped. */
final class Dev {
  /** What the explorer needs to find things by name, and to show their sources. */
  private static final Map<String, String> SCHEMA =
      Map.of(StoreSettings.LAYOUT.name(), "sharded", StoreSettings.SEARCH_INDEX.name(), "true");

  private Dev() {}

  static void run(@Nullable Path data) {
    Path folder = data != null ? data : Checkout.root().resolve(".triplesink");
    try (FileChannel lock =
        FileChannel.open(
            Files.createDirectories(folder).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      if (lock.tryLock() == null) {
        throw new Failure("another triplesink dev is already running on " + folder);
      }
      serve(folder);
    } catch (IOException e) {
      throw new Failure("cannot keep data in " + folder + ": " + e, e);
    }
  }

  private static void serve(Path folder) {
    Stack stack = Stack.onUsualPorts(folder, Example.plugin());
    AtomicBoolean stopping = new AtomicBoolean();
    Runnable stop =
        () -> {
          stopping.set(true);
          Terminal.say("Stopping the servers. Their data stays in %s.", folder);
          stack.stop();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    Terminal.say("Starting Cassandra, Kafka and Kafka Connect (about half a minute).");
    Example example = Example.register(stack.start(), Example.PLAIN_JSON, SCHEMA);
    GraphSettings settings = example.graphSettings();

    try (KnowledgeGraph graph = KnowledgeGraph.connect(settings)) {
      graph.createSchema();
    }
    // It lives as long as this JVM does.
    GraphServer explorer =
        GraphServer.start(
            settings,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.preferring(8080)),
            null);
    List<List<String>> addresses = new ArrayList<>(example.addresses());
    addresses.add(List.of("Explorer", explorer.address().toString()));
    Terminal.printAll(Columns.indented(addresses));
    Terminal.say(
        "Topic %s streams into keyspace %s. Try, in another terminal:",
        example.topic(), example.keyspace());
    Terminal.say(
        "  echo '{\"s\": \"otter\", \"p\": \"eats\", \"o\": \"clams\"}' | bin/triplesink publish --topic %s --collection zoo --source notes --bootstrap-server %s",
        example.topic(), stack.kafka().address());
    Terminal.say(
        "  bin/triplesink query zoo --keyspace %s --contact-points %s",
        example.keyspace(), stack.cassandra().address());
    Terminal.say("Ctrl-C stops the servers.");
    Server ended = stack.awaitEnd();
    // Ctrl-C reaches the servers and this JVM at the same time.
    Futures.sleep(Duration.ofSeconds(1));
    if (!stopping.get()) {
      throw new StackException("a server ended: see " + ended.log());
    }
  }
}
