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
import io.triplesink.benchmarks.rig.FirstRelease;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.devstack.Checkout;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** A backfill of a legacy table and then a verification, by this release and by the first. */
public final class MigrationPart implements Part {
  private static final String BACKFILL = "migrate backfill";
  private static final String VERIFY = "verify";
  private static final int TRIPLES = 300_000;

  @Override
  public void measure(Rig rig, Results results) {
    Dataset data = rig.data().first(rig.scaled(TRIPLES));
    results.notes().put("data", data.name());
    Race race = new Race(rig, rig.database(), results);
    race.run(
        List.of(
            migration(race, data, FirstRelease.home(), FirstRelease::label),
            migration(race, data, Checkout.root(), way -> way)));
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph("Data: `" + results.note("data") + "`.");
    report(results, section, BACKFILL, 1.25);
    report(results, section, VERIFY, 1.5);
  }

  private static void report(Results results, Section section, String way, double target) {
    String before = FirstRelease.label(way);
    Standings.table(results, section, before, before, way);
    section.atLeast(
        "`%s` against %s".formatted(way, FirstRelease.label("its rate")),
        target,
        results.ratio(way, before, Race.RATE));
  }

  /** Each command finds what it reads on disk. */
  private static Contender migration(
      Race race, Dataset all, Path home, UnaryOperator<String> label) {
    Path folder = race.rig().folder();
    return new Contender(
        label.apply(BACKFILL),
        Tables.LEGACY,
        all,
        (site, data) -> {
          race.database().settle(site.fill(data));
          Launcher backfill = new Launcher(home, folder, site, "migrate", "backfill");
          Launcher verify = new Launcher(home, folder, site, VERIFY, "--json");
          Runnable check =
              () -> {
                race.database().settle(site);
                Contents.check(site, Tables.FOUR.list(), data);
                // The warm-up has less data, and is not kept.
                if (data.size() == all.size()) {
                  race.time(label.apply(VERIFY), data.size(), verify, verify::run);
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
