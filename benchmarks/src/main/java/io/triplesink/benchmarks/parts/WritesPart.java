package io.triplesink.benchmarks.parts;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Baselines;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.BarChart;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import java.util.List;
import java.util.stream.Stream;

/** Every way of writing, on one node. */
public final class WritesPart implements Part {
  private static final String SERIAL = "serial";
  private static final String CONCURRENT = "concurrent";
  private static final String BARE = "bare driver";
  private static final String CONNECTOR = "connector";
  private static final String NEW = "new connector";
  private static final String INSERT_ALL = "insertAll";
  private static final String LOAD = "load";
  private static final String SHARDED = ", sharded";
  private static final List<String> PRODUCT =
      List.of(CONNECTOR, NEW, INSERT_ALL, LOAD, CONNECTOR + SHARDED, NEW + SHARDED);

  @Override
  public void measure(Rig rig, Results results) {
    Writes ways = new Writes(rig);
    Dataset data = rig.data();
    Dataset some = data.first(rig.scaled(300_000));
    results.notes().put("data", data.name());
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(
                    SERIAL,
                    Tables.FOUR,
                    data.first(rig.scaled(10_000)),
                    ways.here(Baselines::serial)),
                new Contender(CONCURRENT, Tables.FOUR, data, ways.here(Baselines::concurrent)),
                new Contender(BARE, Tables.FOUR, data, ways::bare),
                new Contender(CONNECTOR, Tables.FOUR, data, ways::connector),
                new Contender(NEW, Tables.FOUR, some, ways::newConnector),
                new Contender(INSERT_ALL, Tables.FOUR, data, ways.here(Site::fill)),
                new Contender(LOAD, Tables.FOUR, data, ways::load),
                new Contender(BARE + SHARDED, Tables.SHARDED, data, ways::bare),
                new Contender(CONNECTOR + SHARDED, Tables.SHARDED, data, ways::connector),
                new Contender(NEW + SHARDED, Tables.SHARDED, some, ways::newConnector)));
  }

  @Override
  public void report(Results results, Section section) {
    BarChart chart = new BarChart("Writing one collection", "triples per second");
    Stream.of(SERIAL, CONCURRENT, BARE, BARE + SHARDED)
        .forEach(name -> chart.baseline(name, results.median(name, Race.RATE)));
    Stream.of(CONNECTOR, CONNECTOR + SHARDED, INSERT_ALL, LOAD)
        .forEach(name -> chart.product(name, results.median(name, Race.RATE)));
    section.chart("writes", chart);
    section.paragraph("Data: `" + results.note("data") + "`.");
    Standings.table(
        results,
        section,
        CONCURRENT,
        Stream.concat(Stream.of(SERIAL, CONCURRENT, BARE, BARE + SHARDED), PRODUCT.stream())
            .toArray(String[]::new));
    connector(results, section, "Kafka to four tables", "", 2.8);
    connector(results, section, "Kafka to the sharded layout", SHARDED, 3.6);
    section.atLeast(
        "Kafka to the sharded layout, against four tables (real data)",
        1.15,
        results.ratio(CONNECTOR + SHARDED, CONNECTOR, Race.RATE));
    section.atMost(
        "The worker's CPU for a triple, against that of `insertAll`",
        1.4,
        results.ratio(CONNECTOR, INSERT_ALL, Race.CLIENT_CPU));
    for (String name : List.of(INSERT_ALL, LOAD)) {
      section.atLeast(
          "`" + name + "` against concurrent", 3, results.ratio(name, CONCURRENT, Race.RATE));
      section.atLeast("`" + name + "` against serial", 20, results.ratio(name, SERIAL, Race.RATE));
    }
    section.atLeast("`load` against `insertAll`", 0.85, results.ratio(LOAD, INSERT_ALL, Race.RATE));
    double warnings =
        PRODUCT.stream().mapToDouble(name -> results.series(name, Race.WARNINGS).sum()).sum();
    section.target(
        "Batch warnings in Cassandra's log", "none", Numbers.whole(warnings), warnings == 0);
  }

  private static void connector(
      Results results, Section section, String words, String layout, double least) {
    String name = CONNECTOR + layout;
    section.atLeast(
        words + ", against concurrent", least, results.ratio(name, CONCURRENT, Race.RATE));
    section.atLeast(
        words + ", against the bare driver", 0.9, results.ratio(name, BARE + layout, Race.RATE));
    section.atLeast(
        words + ": 300,000 triples from the connector's creation, against all",
        0.85,
        results.ratio(NEW + layout, name, Race.RATE));
  }
}
