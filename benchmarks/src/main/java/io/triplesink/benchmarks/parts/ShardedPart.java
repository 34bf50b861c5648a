package io.triplesink.benchmarks.parts;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Database;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import java.util.List;

/** Kafka to the sharded layout beside the four tables, and one collection's load on three nodes. */
public final class ShardedPart implements Part {
  private static final String FOUR = "four tables";
  private static final String SHARDED = "sharded";
  private static final String LOAD = "busiest node's disk over the mean";
  private static final int NODES = 3;

  @Override
  public void measure(Rig rig, Results results) {
    Writes ways = new Writes(rig);
    int size = rig.scaled(300_000);
    Dataset real = rig.data().first(size);
    Dataset skewed = new Dataset("generated", List.copyOf(Dataset.generated(size).triples()), 1);
    results.notes().put("data", real.name());
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(FOUR, Tables.FOUR, skewed, ways::connector),
                new Contender(SHARDED, Tables.SHARDED, skewed, ways::connector)));

    try (Database cluster = rig.cluster(NODES, 1)) {
      for (Tables tables : List.of(Tables.FOUR, Tables.SHARDED)) {
        try (Site site = cluster.create(tables)) {
          cluster.settle(site.fill(real));
          Series disk =
              new Series(
                  cluster.jvms().stream()
                      .map(node -> (double) cluster.diskBytes(site, node))
                      .toList());
          results.add(tables.name(), LOAD, disk.max() / disk.mean());
        }
      }
    }
  }

  @Override
  public void report(Results results, Section section) {
    Standings.table(results, section, FOUR, FOUR, SHARDED);
    section.atLeast(
        "Kafka to the sharded layout, against four tables (skewed data)",
        1.15,
        results.ratio(SHARDED, FOUR, Race.RATE));
    section.paragraph("Data on three nodes: `" + results.note("data") + "`.");
    double sharded = results.median(Tables.SHARDED.name(), LOAD);
    section.paragraph(
        "On three nodes with one replica, the fullest holds %s the mean in the four tables, and %s in the sharded layout."
            .formatted(
                Numbers.times(results.median(Tables.FOUR.name(), LOAD)), Numbers.times(sharded)));
    section.atMost("Sharded: data on the fullest of three nodes, against the mean", 1.2, sharded);
  }
}
