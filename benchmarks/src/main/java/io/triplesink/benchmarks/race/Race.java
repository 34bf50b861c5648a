package io.triplesink.benchmarks.race;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.rig.Client;
import io.triplesink.benchmarks.rig.Database;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.cli.terminal.Terminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs contenders in turn: until they are warm, and then in rounds that each start with another.
 */
public record Race(Rig rig, Database database, Results results) {
  public static final String TRIPLES = "triples";
  public static final String RATE = "triples/s";
  public static final String CLIENT_CPU = "client CPU µs/triple";
  public static final String SERVER_CPU = "server CPU µs/triple";
  public static final String CPU = "CPU µs/triple";
  public static final String HEAP = "heap MB";
  public static final String WARNINGS = "batch warnings";
  private static final String COMPILING = "share of the time spent compiling";

  private static final int WARM_UP_TRIPLES = 300_000;
  private static final int MOST_WARM_UPS = 5;

  /** A JVM's rate is steady once its compiler is busy for less than this share of a round. */
  private static final double STEADY = 0.05;

  public void run(List<Contender> contenders) {
    run(contenders, rig.runs());
  }

  public void run(List<Contender> contenders, int rounds) {
    warmUp(contenders);
    List<Contender> order = new ArrayList<>(contenders);
    for (int round = 0; round < rounds; round++) {
      order.forEach(this::once);
      Collections.rotate(order, -1);
    }
  }

  public void once(Contender contender) {
    try (Site site = database.create(contender.tables())) {
      once(
          contender.name(), contender.data().size(), contender.way().apply(site, contender.data()));
    }
  }

  /** Times a trial on some triples, and checks it. */
  public void once(String name, int triples, Trial trial) {
    time(name, triples, trial.client(), trial.work());
    trial.check().run();
  }

  /** A worker takes millions of triples to warm up, and a way is run until its client has. */
  private void warmUp(List<Contender> contenders) {
    List<Contender> cold = new ArrayList<>(contenders);
    for (int round = 0; round < MOST_WARM_UPS && !cold.isEmpty(); round++) {
      Race warmUp = new Race(rig, database, Results.empty());
      for (Contender each : cold) {
        Dataset less = each.data().first(WARM_UP_TRIPLES);
        warmUp.once(new Contender(each.name(), each.tables(), less, each.way()));
      }
      cold.removeIf(each -> warmUp.results.median(each.name(), COMPILING) < STEADY);
    }
  }

  /** Times work on some triples, and adds its figures to the results. */
  public void time(String name, int triples, Client client, Runnable work) {
    System.gc();
    Idleness.await();
    List<Integer> earlier = client.heap().megabytes();
    // This JVM holds the data too, which is no cost of the contender's.
    int held = client.equals(rig.self()) ? earlier.get(earlier.size() - 1) : 0;
    long warnings = database.batchWarnings();
    Duration serverBefore = database.jvm().cpu();
    Duration compiledBefore = client.compiling();
    Duration clientBefore = client.cpu();
    long start = System.nanoTime();
    recorded(name, client, work).run();
    double seconds = (System.nanoTime() - start) / 1e9;

    double clientCpu = micros(client.cpu().minus(clientBefore)) / triples;
    double serverCpu = micros(database.jvm().cpu().minus(serverBefore)) / triples;
    int peak = client.heap().megabytes().stream().skip(earlier.size()).reduce(held, Math::max);
    results.add(name, TRIPLES, triples);
    results.add(name, RATE, triples / seconds);
    results.add(name, CLIENT_CPU, clientCpu);
    results.add(name, SERVER_CPU, serverCpu);
    results.add(name, CPU, clientCpu + serverCpu);
    results.add(name, COMPILING, micros(client.compiling().minus(compiledBefore)) / 1e6 / seconds);
    results.add(name, HEAP, peak - held);
    results.add(name, WARNINGS, (double) (database.batchWarnings() - warnings));
    Terminal.say(
        "%tT %-28s %,10d triples %,8.0f/s; CPU per triple: client %.1f µs, server %.1f µs",
        System.currentTimeMillis(), name, triples, triples / seconds, clientCpu, serverCpu);
  }

  private Runnable recorded(String name, Client client, Runnable work) {
    if (rig.profile().isEmpty()) {
      return work;
    }
    Path folder = rig.profile().orElseThrow();
    String stem = name.replaceAll("\\W+", "-");
    Runnable onClient = () -> client.record(folder.resolve(stem + "-client.jfr"), work);
    return () -> database.jvm().record(folder.resolve(stem + "-server.jfr"), onClient);
  }

  private static double micros(Duration time) {
    return time.toNanos() / 1e3;
  }
}
