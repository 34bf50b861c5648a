package io.triplesink.benchmarks.parts;

import io.triplesink.benchmarks.data.Chunks;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Quad;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import java.util.List;

/** The tables of TrustGraph 2.x, filled in its way and by the connector from its records. */
public final class TrustGraphPart implements Part {
  private static final String SERIAL = "serial";
  private static final String BARE = "bare driver";
  private static final String CONNECTOR = "connector";
  private static final int TRIPLES_IN_RECORD = 50;

  @Override
  public void measure(Rig rig, Results results) {
    Dataset data =
        new Dataset("generated", List.copyOf(Dataset.generated(rig.scaled(150_000)).triples()), 1);
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(
                    SERIAL,
                    Tables.TRUSTGRAPH2,
                    data.first(rig.scaled(10_000)),
                    (site, some) -> serial(rig, site, Quad.of(some))),
                new Contender(
                    BARE,
                    Tables.TRUSTGRAPH2,
                    data,
                    (site, some) -> new Writes(rig).bare(site, Quad.of(some))),
                new Contender(
                    CONNECTOR,
                    Tables.TRUSTGRAPH2,
                    data,
                    (site, some) -> connector(rig, site, Quad.of(some)))));
  }

  @Override
  public void report(Results results, Section section) {
    Standings.table(results, section, SERIAL, SERIAL, BARE, CONNECTOR);
    section.atLeast(
        "Kafka to the tables of TrustGraph 2.x, against serial",
        10,
        results.ratio(CONNECTOR, SERIAL, Race.RATE));
  }

  private static Trial serial(Rig rig, Site site, List<Quad> quads) {
    return new Trial(
        rig.self(), () -> Quad.writeSerially(site, quads), () -> Quad.check(site, quads));
  }

  private static Trial connector(Rig rig, Site site, List<Quad> quads) {
    return new Writes(rig)
        .connector(
            site,
            quads.size(),
            (sink, count) ->
                sink.produce(Chunks.of(quads.subList(0, count), TRIPLES_IN_RECORD), Quad::asRecord),
            () -> Quad.check(site, quads));
  }
}
