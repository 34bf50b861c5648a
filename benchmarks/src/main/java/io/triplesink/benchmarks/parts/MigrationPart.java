package io.triplesink.benchmarks.parts;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Tables;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A backfill of a legacy table and then a verification. */
public final class MigrationPart implements Part {
  private static final String BACKFILL = "migrate backfill";
  private static final String VERIFY = "verify";
  private static final int TRIPLES = 300_000;

  @Override
  public void measure(Rig rig, Results results) {
    Dataset data = rig.data().first(rig.scaled(TRIPLES));
    results.notes().put("data", data.name());
    Race race = new Race(rig, rig.database(), results);
    race.run(List.of(migration(race, data)));
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph("Data: `" + results.note("data") + "`.");
    Standings.table(results, section, BACKFILL, BACKFILL, VERIFY);
  }

  /** Each command finds what it reads on disk. */
  private static Contender migration(Race race, Dataset all) {
    Path folder = race.rig().folder();
    return new Contender(
        BACKFILL,
        Tables.LEGACY,
        all,
        (site, data) -> {
          race.database().settle(site.fill(data));
          Launcher backfill = new Launcher(folder, site, "migrate", "backfill");
          Launcher verify = new Launcher(folder, site, VERIFY, "--json");
          Runnable check =
              () -> {
                race.database().settle(site);
                Contents.check(site, Tables.FOUR.list(), data);
                // The warm-up has less data, and is not kept.
                if (data.size() == all.size()) {
                  race.time(VERIFY, data.size(), verify, verify::run);
                  checkRows(verify.output(), data);
                }
              };
          return new Trial(backfill, backfill::run, check);
        });
  }

  private static void checkRows(String report, Dataset data) {
    try {
      JsonNode rows = new ObjectMapper().readTree(report).path("rows");
      if (Tables.BOTH.list().stream().anyMatch(t -> rows.path(t.name()).asInt() != data.size())) {
        throw new IllegalStateException("verify did not read every row: " + report);
      }
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
