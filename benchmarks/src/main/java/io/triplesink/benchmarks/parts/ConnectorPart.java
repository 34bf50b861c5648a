package io.triplesink.benchmarks.parts;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Baselines;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.BarChart;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Tables;
import java.util.List;
import java.util.stream.Stream;

/** The connector beside the limit that Cassandra sets, in enough rounds for a tenth to show. */
public final class ConnectorPart implements Part {
  private static final String CONCURRENT = "concurrent";
  private static final String BARE = "bare driver";
  private static final String CONNECTOR = "connector";
  private static final String SHARDED = ", sharded";
  private static final String GATHERING = ", 100,000 at a time";
  private static final String TWO = ", two tasks";

  @Override
  public void measure(Rig rig, Results results) {
    Writes ways = new Writes(rig);
    Dataset data = rig.data().first(rig.scaled(300_000));
    Dataset few = data.first(rig.scaled(50_000));
    results.notes().put("data", data.name());
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(CONCURRENT, Tables.FOUR, few, ways.here(Baselines::concurrent)),
                new Contender(BARE, Tables.FOUR, data, ways.bare(30_000)),
                new Contender(CONNECTOR, Tables.FOUR, data, ways::connector),
                new Contender(CONNECTOR + TWO, Tables.FOUR, data, ways.tasks(2)),
                new Contender(BARE + SHARDED, Tables.SHARDED, data, ways.bare(30_000)),
                new Contender(CONNECTOR + SHARDED, Tables.SHARDED, data, ways::connector),
                new Contender(BARE + SHARDED + GATHERING, Tables.SHARDED, data, ways.bare(100_000)),
                new Contender(CONNECTOR + SHARDED + TWO, Tables.SHARDED, data, ways.tasks(2))),
            rig.manyRuns());
  }

  @Override
  public void report(Results results, Section section) {
    String bestBare =
        results.ratio(BARE + SHARDED + GATHERING, BARE + SHARDED, Race.RATE) > 1
            ? BARE + SHARDED + GATHERING
            : BARE + SHARDED;
    BarChart chart = new BarChart("From Kafka to one collection", "triples per second");
    Stream.of(CONCURRENT, BARE, bestBare)
        .forEach(name -> chart.baseline(name, results.median(name, Race.RATE)));
    Stream.of(CONNECTOR, CONNECTOR + SHARDED)
        .forEach(name -> chart.product(name, results.median(name, Race.RATE)));
    section.chart("writes", chart);
    section.paragraph("Data: `" + results.note("data") + "`.");
    List<String> product =
        List.of(CONNECTOR, CONNECTOR + TWO, CONNECTOR + SHARDED, CONNECTOR + SHARDED + TWO);
    Stream<String> baselines =
        Stream.of(CONCURRENT, BARE, BARE + SHARDED, BARE + SHARDED + GATHERING);
    Standings.table(
        results,
        section,
        CONCURRENT,
        Stream.concat(baselines, product.stream()).toArray(String[]::new));

    section.atLeast(
        "Kafka to four tables, against the bare driver",
        0.9,
        results.ratios(CONNECTOR, BARE, Race.RATE));
    section.atLeast(
        "Kafka to shards, against the bare driver with its better batch size",
        0.9,
        results.ratios(CONNECTOR + SHARDED, bestBare, Race.RATE));
    for (String one : List.of(CONNECTOR, CONNECTOR + SHARDED)) {
      section.atMost(
          "Two tasks against one, by the CPU for a triple (" + one + ")",
          1.1,
          results.ratios(one + TWO, one, Race.CPU));
    }
    Standings.warnings(results, section, "the connector", product);
  }
}
