package io.triplesink.benchmarks.sparql;

import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Peer;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.benchmarks.sparql.Bsbm.Mix;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.devstack.Ports;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The Berlin SPARQL Benchmark's two mixes, on each layout and on Fuseki with TDB2. */
public final class SparqlPart implements Part {
  private static final String FUSEKI = "Fuseki";
  private static final String FOUR = "four tables";
  private static final String SHARDED = "sharded";
  private static final List<String> ALL = List.of(FUSEKI, FOUR, SHARDED);
  private static final String HEAP = "2g";
  private static final int PRODUCTS = 2785;
  private static final int WARM_UPS = 200;
  private static final int MIXES = 30;
  private static final int COMPARED = 10;

  @Override
  public void measure(Rig rig, Results results) {
    try (Site four = rig.database().create(Tables.FOUR);
        Site sharded = rig.database().create(Tables.SHARDED)) {
      Bsbm bsbm = Bsbm.generate(rig, four, rig.scaled(PRODUCTS));
      try (Launcher.Server fuseki = fuseki(rig, four, bsbm.triples());
          Launcher.Server first = served(rig, four, bsbm.triples());
          Launcher.Server second = served(rig, sharded, bsbm.triples())) {
        String path = "collections/bsbm/sparql";
        race(
            rig,
            bsbm,
            List.of(
                fuseki.address(), first.address().resolve(path), second.address().resolve(path)),
            results);
      }
    }
  }

  private static void race(Rig rig, Bsbm bsbm, List<URI> endpoints, Results results) {
    try (SameAnswers same = new SameAnswers(endpoints.get(0), endpoints.subList(1, 3))) {
      bsbm.drive(same.address(), Mix.EXPLORE, 0, COMPARED, 1);
      bsbm.drive(same.address(), Mix.ANALYSIS, 0, 1, 1);
      results.notes().put("compared", Integer.toString(same.check()));
    }
    endpoints.forEach(each -> bsbm.drive(each, Mix.EXPLORE, 0, rig.scaled(WARM_UPS), 2));
    for (Mix mix : Mix.values()) {
      for (int round = 0; round < rig.runs(); round++) {
        for (int turn = 0; turn < ALL.size(); turn++) {
          int way = (round + turn) % ALL.size();
          Idleness.await();
          Bsbm.Report report =
              mix == Mix.EXPLORE
                  ? bsbm.drive(endpoints.get(way), mix, MIXES / 3, MIXES, 3 + round)
                  : bsbm.drive(endpoints.get(way), mix, 0, 1, 3 + round);
          String name = ALL.get(way);
          results.add(name, mix.title, report.mixesPerHour());
          mix.queries.forEach(
              query -> results.add(name, time(mix, query), report.milliseconds(query)));
          Terminal.say("%-12s %s: %,.0f an hour", name, mix.title, report.mixesPerHour());
        }
      }
    }
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph(
        "The answers to "
            + results.note("compared")
            + " queries were compared, and were the same as Fuseki's.");
    for (Mix mix : Mix.values()) {
      List<List<String>> rows = new ArrayList<>();
      rows.add(row("Mixes an hour", name -> Numbers.whole(results.median(name, mix.title))));
      for (int query : mix.queries) {
        rows.add(
            row(
                "Query " + query + ", ms",
                name -> Numbers.rounded(results.median(name, time(mix, query)))));
      }
      section.table(row("The " + mix.title, name -> name), rows);
    }
    targets(results, section, FOUR, 2, 2.5);
    targets(results, section, SHARDED, 1.5, 3.5);
  }

  private static void targets(
      Results results, Section section, String name, double rate, double slowest) {
    String start = "SPARQL, " + name + ": ";
    section.atLeast(
        start + "the explore mix, against Fuseki",
        rate,
        results.ratios(name, FUSEKI, Mix.EXPLORE.title));
    section.atMost(
        start + "its slowest query, time against Fuseki",
        slowest,
        Mix.EXPLORE.queries.stream()
            .map(query -> results.ratios(name, FUSEKI, time(Mix.EXPLORE, query)))
            .max(Comparator.comparingDouble(Series::median))
            .orElseThrow());
    section.atLeast(
        start + "the business-intelligence mix, against Fuseki",
        0.5,
        results.ratios(name, FUSEKI, Mix.ANALYSIS.title));
  }

  private static List<String> row(String first, UnaryOperator<String> cell) {
    return Stream.concat(Stream.of(first), ALL.stream().map(cell)).toList();
  }

  private static String time(Mix mix, int query) {
    return mix.title + ", query " + query + ", ms";
  }

  static Launcher.Server fuseki(Rig rig, Site site, Path triples) {
    Peer fuseki = new Peer("fuseki");
    Path store = rig.folder().resolve("tdb2");
    fuseki.java(rig, site, "tdb2.tdbloader", "--loc", store, triples).run();
    int port = Ports.free();
    return fuseki
        .java(
            rig,
            site,
            "-Xmx" + HEAP,
            "org.apache.jena.fuseki.main.cmds.FusekiMainCmd",
            "--quiet",
            "--localhost",
            "--port",
            port,
            "--tdb2",
            "--loc",
            store,
            "/bsbm")
        .serve(URI.create("http://localhost:" + port + "/bsbm"));
  }

  static Launcher.Server served(Rig rig, Site site, Path triples) {
    new Launcher(rig.folder(), site, "load", triples.toString(), "--collection", "bsbm").run();
    rig.database().settle(site);
    return new Launcher(rig.folder(), site, "serve", "--port", "0").withHeap(HEAP).serve();
  }
}
