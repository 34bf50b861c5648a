package io.triplesink.benchmarks.parts;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Baselines;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import java.util.List;

/** The ways of writing that need no Kafka, on one node. */
public final class WritesPart implements Part {
  private static final String SERIAL = "serial";
  private static final String CONCURRENT = "concurrent";
  private static final String INSERT_ALL = "insertAll";
  private static final String LOAD = "load";
  private static final String SHARDED = ", sharded";

  @Override
  public void measure(Rig rig, Results results) {
    Writes ways = new Writes(rig);
    Dataset data = rig.data();
    Dataset few = data.first(rig.scaled(10_000));
    Dataset some = data.first(rig.scaled(100_000));
    results.notes().put("data", data.name());
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(SERIAL, Tables.FOUR, few, ways.here(Baselines::serial)),
                new Contender(CONCURRENT, Tables.FOUR, some, ways.here(Baselines::concurrent)),
                new Contender(INSERT_ALL, Tables.FOUR, data, ways.here(Site::fill)),
                new Contender(LOAD, Tables.FOUR, data, ways::load),
                new Contender(LOAD + SHARDED, Tables.SHARDED, data, ways::load)));
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph("Data: `" + results.note("data") + "`.");
    Standings.table(
        results, section, CONCURRENT, SERIAL, CONCURRENT, INSERT_ALL, LOAD, LOAD + SHARDED);
    Standings.warnings(
        results, section, "`insertAll` and `load`", List.of(INSERT_ALL, LOAD, LOAD + SHARDED));
  }
}
