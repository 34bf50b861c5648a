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
import io.triplesink.benchmarks.rig.Tables;
import java.util.List;

/** Writing both layouts. */
public final class DualPart implements Part {
  private static final String CONCURRENT = "concurrent";
  private static final String BARE = "bare driver";
  private static final String CONNECTOR = "connector";

  @Override
  public void measure(Rig rig, Results results) {
    Writes ways = new Writes(rig);
    Dataset data = rig.data().first(rig.scaled(100_000));
    results.notes().put("data", data.name());
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(CONCURRENT, Tables.BOTH, data, ways.here(Baselines::concurrent)),
                new Contender(BARE, Tables.BOTH, data, ways::bare),
                new Contender(CONNECTOR, Tables.BOTH, data, ways::connector)));
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph("Data: `" + results.note("data") + "`.");
    Standings.table(results, section, CONCURRENT, CONCURRENT, BARE, CONNECTOR);
    section.atLeast(
        "Kafka to both layouts, against concurrent to both",
        1.5,
        results.ratio(CONNECTOR, CONCURRENT, Race.RATE));
  }
}
