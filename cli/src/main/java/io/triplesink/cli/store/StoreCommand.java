package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.record.Destination;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that works on one keyspace. */
abstract class StoreCommand implements Callable<Integer> {
  static final int DONE = 0;
  static final int DIFFERENCES = 1;

  /** Reading needs no schema metadata or native clock, which take a quarter of a lookup's time. */
  static final Map<String, String> QUICK_START =
      Map.of(
          StoreSettings.DRIVER_PREFIX + "advanced.metadata.schema.enabled", "false",
          StoreSettings.DRIVER_PREFIX + "advanced.timestamp-generator.force-java-clock", "true");

  @Mixin private StoreOptions options = new StoreOptions();

  /** The settings that this command's own options give, which win over the others. */
  Map<String, String> ownSettings() {
    return Map.of();
  }

  /** Refuses wrong arguments, before any time goes on connecting. */
  void check() {}

  /** Does the work, and returns the exit code. */
  abstract int run(KnowledgeGraph graph);

  /** Ends the command unless the keyspace keeps sources, which an option needs. */
  static void requireSources(KnowledgeGraph graph, String option) {
    if (!Futures.await(graph.changes().holdsSources())) {
      throw new Failure("cannot use " + option + ", because " + Destination.KEEPS_NO_SOURCES);
    }
  }

  /** The end of a sentence which says that no source was found. */
  static String whyNone(KnowledgeGraph graph) {
    return Futures.await(graph.changes().holdsSources())
        ? ""
        : ", because " + Destination.KEEPS_NO_SOURCES;
  }

  final Settings settings() {
    Map<String, String> values = new HashMap<>(options.values());
    values.putAll(ownSettings());
    return Settings.checked(values);
  }

  @Override
  public final Integer call() {
    // Wrong settings are refused first, and the right ones may depend on what the check finds.
    var unused = settings();
    check();
    try (KnowledgeGraph graph = KnowledgeGraph.connect(GraphSettings.from(settings().values()))) {
      return run(graph);
    }
  }
}
