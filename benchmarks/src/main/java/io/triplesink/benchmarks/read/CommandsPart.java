package io.triplesink.benchmarks.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Triple;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code query}, and a property path through {@code serve}. */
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
    List<Triple> edges = IntStream.range(0, TREES).boxed().flatMap(CommandsPart::tree).toList();
    try (Site site = rig.database().create(Tables.FOUR)) {
      rig.database().settle(site.fill(new Dataset("trees", edges, 1)));
      time(rig, results, QUERY, 1, QUERIES, tree -> query(rig, site, tree));
      try (Launcher.Server server =
          new Launcher(rig.folder(), site, "serve", "--port", "0").serve()) {
        time(rig, results, PATH, WARM_UP_PATHS, PATHS, tree -> follow(server, tree));
      }
    }
  }

  @Override
  public void report(Results results, Section section) {
    section.table(
        List.of("Query", "Mean, ms"),
        Stream.of(QUERY, PATH)
            .map(name -> List.of(name, Numbers.spread(results.series(name, MILLIS))))
            .toList());
  }

  /** Keeps the mean time of each run, in which the query goes to one tree after another. */
  private static void time(
      Rig rig, Results results, String name, int warmUps, int perRun, IntConsumer query) {
    IntStream.range(0, warmUps).forEach(query);
    for (int run = 0; run < rig.runs(); run++) {
      Idleness.await();
      long start = System.nanoTime();
      IntStream.range(run * perRun, (run + 1) * perRun).map(turn -> turn % TREES).forEach(query);
      results.add(name, MILLIS, (System.nanoTime() - start) / 1e6 / perRun);
    }
  }

  private static void query(Rig rig, Site site, int tree) {
    Launcher query =
        new Launcher(rig.folder(), site, "query", COLLECTION, "--subject", node(tree, 0));
    query.run();
    Stream<String> rows = query.output().lines().skip(1);
    check(rows.map(row -> row.substring(row.lastIndexOf(' ') + 1)).toList(), tree, BRANCHES);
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
