package io.triplesink.benchmarks.sources;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Documents of ten triples in the sharded layout: retracting them, and reading busy ones. */
public final class SourcesPart implements Part {

  private static final String FEW = "retracting among 100K";
  private static final String MANY = "retracting among 10M";
  private static final int RETRACTED = 100;

  @Override
  public void measure(Rig rig, Results results) {

    BusySources.measure(rig, results);
    retract(rig, results);
  }

  @Override
  public void report(Results results, Section section) {

    section.table(
        List.of("What", "Mean ms"),
        Stream.concat(Stream.of(FEW, MANY), BusySources.CASES.stream())
            .map(name -> List.of(name, Numbers.spread(results.series(name, BusySources.MILLIS))))
            .toList());

    section.atMost(
        "Sources: time to retract one among 10M triples, against 100K",
        1.5,
        results.ratio(MANY, FEW, BusySources.MILLIS));
    BusySources.report(results, section);
  }

  private static void retract(Rig rig, Results results) {
    Map<String, Documents> sizes = new LinkedHashMap<>();
    sizes.put(FEW, new Documents(Dataset.generated(rig.scaled(100_000))));
    sizes.put(MANY, new Documents(Dataset.generated(rig.scaled(10_000_000))));
    try (Site few = rig.database().create(Tables.SHARDED);
        Site many = rig.database().create(Tables.SHARDED)) {
      Function<String, Site> siteOf = name -> name.equals(FEW) ? few : many;
      sizes.forEach((name, documents) -> documents.insert(siteOf.apply(name)));
      Stream.of(few, many).forEach(rig.database()::settle);
      for (int run = -2; run < rig.runs(); run++) {
        int round = run + 2;
        Results kept = run < 0 ? Results.empty() : results;
        sizes.forEach(
            (name, documents) ->
                kept.add(name, BusySources.MILLIS, retract(siteOf.apply(name), documents, round)));
      }
    }
  }

  /** The mean milliseconds to retract one document, of some that are spread over all. */
  private static double retract(Site site, Documents documents, int round) {
    Sources sources = site.graph().sources(Documents.COLLECTION);
    int step = Math.max(1, documents.count() / RETRACTED);
    List<Integer> chosen =
        IntStream.iterate(round, at -> at < documents.count(), at -> at + step).boxed().toList();
    long start = System.nanoTime();
    chosen.forEach(document -> sources.retract(Documents.name(document)));
    double millis = (System.nanoTime() - start) / 1e6 / chosen.size();
    List<Triple> gone = chosen.stream().flatMap(d -> documents.triples(d, 0).stream()).toList();
    if (!sources.of(gone, 1).values().stream().allMatch(List::isEmpty)) {
      throw new IllegalStateException(site.keyspace() + " holds a retracted triple");
    }
    return millis;
  }
}
