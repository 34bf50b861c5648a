package io.triplesink.benchmarks.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.FirstRelease;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.devstack.Checkout;
import io.triplesink.graph.internal.api.failure.Futures;
import io.triplesink.graph.model.Triple;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code query}, and a property path through {@code serve}, by this release and by the first. */
public final class CommandsPart implements Part {
  private static final String QUERY = "`triplesink query`";
  private static final String PATH = "A property path of 1,000 steps";
  private static final String MILLIS = "ms";
  private static final String COLLECTION = Dataset.collection(0);
  private static final String CHILD = "http://example.org/child";
  private static final int TREES = 100;
  private static final int STEPS = 1000;
  private static final int BRANCHES = 4;
  private static final int QUERIES = 3;
  private static final int PATHS = 10;
  private static final int WARM_UP_PATHS = 40;

  private final HttpClient http = HttpClient.newHttpClient();

  @Override
  public void measure(Rig rig, Results results) {
    Path first = FirstRelease.home();
    Path current = Checkout.root();
    List<Triple> edges = IntStream.range(0, TREES).boxed().flatMap(CommandsPart::tree).toList();
    try (Site site = rig.database().create(Tables.FOUR)) {
      rig.database().settle(site.fill(new Dataset("trees", edges, 1)));
      Comparison queries = new Comparison(rig, results, QUERY, 1, QUERIES);
      queries.time(tree -> query(first, rig, site, tree), tree -> query(current, rig, site, tree));
      try (Launcher.Server before = serve(first, rig.folder().resolve("first"), site);
          Launcher.Server now = serve(current, rig.folder(), site)) {
        Comparison paths = new Comparison(rig, results, PATH, WARM_UP_PATHS, PATHS);
        paths.time(tree -> follow(before, tree), tree -> follow(now, tree));
      }
    }
  }

  @Override
  public void report(Results results, Section section) {
    section.table(
        List.of("Query", "Mean, ms"),
        Stream.of(FirstRelease.label(QUERY), QUERY, FirstRelease.label(PATH), PATH)
            .map(name -> List.of(name, Numbers.spread(results.series(name, MILLIS))))
            .toList());
    section.atMost(
        QUERY + ", from start to exit, against " + FirstRelease.label("its time"),
        0.5,
        results.ratio(QUERY, FirstRelease.label(QUERY), MILLIS));
    section.atLeast(
        PATH + ", against " + FirstRelease.label("its speed"),
        5,
        results.ratio(FirstRelease.label(PATH), PATH, MILLIS));
  }

  /** The two releases take turns on one tree after another, and at going first. */
  private record Comparison(Rig rig, Results results, String name, int warmUps, int perRun) {
    void time(IntConsumer before, IntConsumer now) {
      List<IntConsumer> ways = List.of(before, now);
      IntStream.range(0, warmUps).forEach(before.andThen(now));
      for (int run = 0; run < rig.runs(); run++) {
        Idleness.await();
        List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
        for (int turn = run * perRun; turn < (run + 1) * perRun; turn++) {
          for (int way : List.of(turn % 2, 1 - turn % 2)) {
            long start = System.nanoTime();
            ways.get(way).accept(turn % TREES);
            millis.get(way).add((System.nanoTime() - start) / 1e6);
          }
        }
        results.add(FirstRelease.label(name), MILLIS, new Series(millis.get(0)).mean());
        results.add(name, MILLIS, new Series(millis.get(1)).mean());
      }
    }
  }

  private static void query(Path home, Rig rig, Site site, int tree) {
    Launcher query =
        new Launcher(home, rig.folder(), site, "query", COLLECTION, "--subject", node(tree, 0));
    query.run();
    Stream<String> rows = query.output().lines().skip(1);
    check(rows.map(row -> row.substring(row.lastIndexOf(' ') + 1)).toList(), tree, BRANCHES);
  }

  private static Launcher.Server serve(Path home, Path folder, Site site) {
    return new Launcher(home, folder, site, "serve", "--port", "0").serve();
  }

  private void follow(Launcher.Server server, int tree) {
    String query = "SELECT ?node { <%s> <%s>+ ?node }".formatted(node(tree, 0), CHILD);
    URI uri =
        server
            .address()
            .resolve(
                "/collections/%s/sparql?query=%s"
                    .formatted(COLLECTION, URLEncoder.encode(query, UTF_8)));
    HttpRequest request = HttpRequest.newBuilder(uri).header("Accept", "text/csv").build();
    HttpResponse<String> reply =
        Futures.await(http.sendAsync(request, HttpResponse.BodyHandlers.ofString()));
    if (reply.statusCode() != HttpURLConnection.HTTP_OK) {
      throw new IllegalStateException(uri + " failed: " + reply.body());
    }
    check(reply.body().lines().skip(1).toList(), tree, STEPS);
  }

  /** An answer must be so many nodes of a tree, from the top. */
  private static void check(List<String> answer, int tree, int count) {
    Set<String> expected = tree(tree).limit(count).map(Triple::o).collect(toSet());
    if (answer.size() != count || !Set.copyOf(answer).equals(expected)) {
      throw new IllegalStateException(
          "expected %d nodes under %s, but got %s".formatted(count, node(tree, 0), answer));
    }
  }

  private static Stream<Triple> tree(int tree) {
    return IntStream.range(0, STEPS)
        .mapToObj(i -> new Triple(node(tree, i / BRANCHES), CHILD, node(tree, i + 1)));
  }

  private static String node(int tree, int number) {
    return "http://example.org/node/" + number + "-" + tree;
  }
}
