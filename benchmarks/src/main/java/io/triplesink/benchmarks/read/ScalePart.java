package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.SkewedTriples;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.race.Writes;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Database;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Shards;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One skewed collection: 1M and 10M triples in the four tables, 1M and 20M in shards. */
public final class ScalePart implements Part {
  private static final String FOUR = "four tables, 1M";
  private static final String FOUR_LARGE = "four tables, 10M";
  private static final String SMALL = "sharded, 1M";
  private static final String LARGE = "sharded, 20M";
  private static final String DISK = "disk bytes/triple";
  private static final String SPREAD = "largest partition over the mean";
  private static final String DELETION = "deletion ms";
  private static final String LISTING = "listing 100 triples, ms";
  private static final String COLLECTION = Dataset.collection(0);

  @Override
  public void measure(Rig rig, Results results) {
    Dataset small = Dataset.generated(rig.scaled(1_000_000));
    Dataset large = Dataset.generated(rig.scaled(20_000_000));
    Race warmUp = new Race(rig, rig.database(), Results.empty());
    for (Tables tables : List.of(Tables.FOUR, Tables.SHARDED)) {
      warmUp.once(
          new Contender(
              "warm-up", tables, small.first(small.size() / 5), new Writes(rig)::connector));
    }
    try (Site four = stream(rig, results, FOUR, Tables.FOUR, small);
        Site few = stream(rig, results, SMALL, Tables.SHARDED, small);
        Site many = stream(rig, results, LARGE, Tables.SHARDED, large)) {
      weigh(rig.database(), four, FOUR, results);
      weigh(rig.database(), few, SMALL, results);
      weigh(rig.database(), many, LARGE, results);
      for (Table table : many.tables().list()) {
        Series rows = Shards.rows(many, table);
        if (rows.sum() < large.size()) {
          throw new IllegalStateException(table.name() + " has only " + rows.sum() + " rows");
        }
        results.add(LARGE, SPREAD, rows.max() / rows.mean());
      }
      ScaleLookups.measure(rig, results, four, few, small);
      list(few, small, results);
      delete(four, FOUR, results);
      delete(few, SMALL, results);
      delete(many, LARGE, results);
    }
    Dataset half = large.first(large.size() / 2);
    try (Site crowded = stream(rig, results, FOUR_LARGE, Tables.FOUR, half)) {
      weigh(rig.database(), crowded, FOUR_LARGE, results);
      delete(crowded, FOUR_LARGE, results);
    }
  }

  @Override
  public void report(Results results, Section section) {
    Standings.table(results, section, FOUR, FOUR, FOUR_LARGE, SMALL, LARGE);
    section.table(
        List.of("Collection", "Disk, bytes/triple", "Deleting it, ms"),
        Stream.of(FOUR, FOUR_LARGE, SMALL, LARGE)
            .map(
                name ->
                    List.of(
                        name,
                        Numbers.rounded(results.median(name, DISK)),
                        Numbers.rounded(results.median(name, DELETION))))
            .toList());
    section.atLeast(
        "Four tables: rate at 10M triples against 1M, in a 512 MB worker",
        0.75,
        results.ratio(FOUR_LARGE, FOUR, Race.RATE));
    section.atLeast(
        "Sharded: rate at 20M triples against 1M, in a 512 MB worker",
        0.8,
        results.ratio(LARGE, SMALL, Race.RATE));
    section.atMost(
        "Sharded: largest partition of any table at 20M, against the mean",
        2,
        results.series(LARGE, SPREAD).max());
    section.atMost("Sharded: disk at 1M, against four tables", 1, results.ratio(SMALL, FOUR, DISK));
    section.atLeast(
        "Sharded: deleting 20M triples, against 10M in four tables",
        100,
        results.ratio(FOUR_LARGE, LARGE, DELETION));
    double listing = results.median(SMALL, LISTING);
    section.target(
        "Sharded: listing a collection of 100 triples",
        "under 50 ms",
        Numbers.rounded(listing) + " ms",
        listing < 50);
    ScaleLookups.report(results, section);
  }

  /** Of a large collection, only one table is read back. */
  private static Site stream(Rig rig, Results results, String name, Tables tables, Dataset data) {
    Site site = rig.database().create(tables);
    List<Table> checked =
        name.equals(LARGE) || name.equals(FOUR_LARGE) ? tables.list().subList(0, 1) : tables.list();
    Trial trial = new Writes(rig).connector(site, data, () -> Writes.check(site, checked, data));
    new Race(rig, rig.database(), results).once(name, data.size(), trial);
    return site;
  }

  private static void weigh(Database database, Site site, String name, Results results) {
    database.settle(site);
    long bytes =
        site.tables().list().stream().mapToLong(table -> database.diskBytes(site, table)).sum();
    results.add(name, DISK, bytes / results.median(name, Race.TRIPLES));
  }

  private static void list(Site site, Dataset data, Results results) {
    try (KnowledgeGraph graph = site.graph()) {
      graph.insertAll("small", data.first(100).triples());
      for (int run = -50; run < 20; run++) {
        long start = System.nanoTime();
        if (graph.find("small", TriplePattern.ANY).count() != 100) {
          throw new IllegalStateException("the listing is not whole");
        }
        (run < 0 ? Results.empty() : results)
            .add(SMALL, LISTING, (System.nanoTime() - start) / 1e6);
      }
    }
  }

  private static void delete(Site site, String name, Results results) {
    try (KnowledgeGraph graph = site.graph()) {
      IntStream.range(0, 10).forEach(warmUp -> graph.deleteCollection("none"));
      Idleness.await();
      long start = System.nanoTime();
      graph.deleteCollection(COLLECTION);
      results.add(name, DELETION, (System.nanoTime() - start) / 1e6);
      if (!graph.getP(COLLECTION, SkewedTriples.LABEL).isEmpty()) {
        throw new IllegalStateException(name + " still holds triples");
      }
    }
  }
}
