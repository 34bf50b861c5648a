package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Idleness;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.benchmarks.scans.Unloads;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shards at 10M triples against 1M: storing, lookups, an export and a deletion.
 *
 * <p>A shard has rows in every file of its table, so a lookup's time follows the number of files.
 * That goes round as a table is written: one more with each flush, and two fewer when three are
 * compacted. So the lookups are timed after each of the last three flushes.
 */
public final class GrowthPart implements Part {
  private static final String SMALL = "1M";
  private static final String LARGE = "10M";
  private static final String EXPORT = "export of ";
  private static final String LIVE = "live heap MB";
  private static final String FILES = "files of a table";
  private static final String STORING = "storing ";
  private static final String DISK = "disk bytes/triple";
  private static final String DELETING = "deletion ms";
  private static final int FLUSHES = 3;

  @Override
  public void measure(Rig rig, Results results) {
    Dataset small = Dataset.generated(rig.scaled(1_000_000));
    Dataset large = Dataset.generated(rig.scaled(10_000_000));
    try (Site warmUp = rig.database().create(Tables.SHARDED)) {
      warmUp.fill(small).graph().deleteCollection(Dataset.collection(0));
    }
    try (Site few = rig.database().create(Tables.SHARDED);
        Site many = rig.database().create(Tables.SHARDED)) {
      int step = rig.scaled(20_000);
      Dataset firstFew = small.first(small.size() - FLUSHES * step);
      Dataset firstMany = large.first(large.size() - FLUSHES * step);
      Race race = new Race(rig, rig.database(), results);
      race.time(
          STORING + SMALL,
          firstFew.size(),
          rig.self(),
          () -> rig.database().settle(few.fill(firstFew)));
      race.time(
          STORING + LARGE,
          firstMany.size(),
          rig.self(),
          () -> rig.database().settle(many.fill(firstMany)));
      for (int left = FLUSHES; left > 0; left--) {
        flush(rig, few, small.last(left * step).first(step), SMALL, results);
        flush(rig, many, large.last(left * step).first(step), LARGE, results);
        Idleness.await();
        for (Lookup lookup : ScaleLookups.BOUND) {
          ScaleLookups.time(
              rig.runs(),
              results,
              List.of(side(lookup, SMALL, few, firstFew), side(lookup, LARGE, many, firstMany)));
        }
      }
      export(new Unloads(rig, few, small), EXPORT + SMALL, results);
      export(new Unloads(rig, many, large), EXPORT + LARGE, results);
      delete(rig, few, SMALL, small.size(), results);
      delete(rig, many, LARGE, large.size(), results);
    }
  }

  @Override
  public void report(Results results, Section section) {
    List<List<String>> rows = new ArrayList<>();
    double worst = 0;
    for (Lookup lookup : ScaleLookups.BOUND) {
      double before = results.series(name(lookup, SMALL), Case.MEAN).mean();
      double after = results.series(name(lookup, LARGE), Case.MEAN).mean();
      worst = Math.max(worst, after / before);
      rows.add(
          List.of(
              lookup.toString(),
              Numbers.rounded(before),
              Numbers.rounded(after),
              Numbers.times(after / before)));
    }
    section.paragraph(
        "A table had %s files at 1M triples, and %s at 10M."
            .formatted(
                Numbers.spread(results.series(SMALL, FILES)),
                Numbers.spread(results.series(LARGE, FILES))));
    section.table(List.of("Sharded lookup, mean ms", SMALL, LARGE, "Growth"), rows);
    section.table(
        List.of(
            "Triples",
            "insertAll, triples/s",
            "Server CPU, µs/triple",
            "Disk, bytes/triple",
            "export, triples/s",
            "Its live heap, MB",
            "Deletion, ms"),
        Stream.of(SMALL, LARGE)
            .map(
                size ->
                    List.of(
                        size,
                        Numbers.rounded(results.median(STORING + size, Race.RATE)),
                        Numbers.rounded(results.median(STORING + size, Race.SERVER_CPU)),
                        Numbers.rounded(results.median(size, DISK)),
                        Numbers.rounded(results.median(EXPORT + size, Race.RATE)),
                        Numbers.whole(results.median(EXPORT + size, LIVE)),
                        Numbers.rounded(results.median(size, DELETING))))
            .toList());
    section.atMost("Sharded: lookups at 10M triples, against 1M (the worst)", 1.5, worst);
    section.atLeast(
        "`export`: rate at 10M triples against 1M, in 256 MB",
        0.8,
        results.ratio(EXPORT + LARGE, EXPORT + SMALL, Race.RATE));
    section.atMost(
        "`export`: most live heap at 10M triples against 1M",
        1.25,
        results.ratio(EXPORT + LARGE, EXPORT + SMALL, LIVE));
  }

  private static void flush(Rig rig, Site site, Dataset more, String size, Results results) {
    rig.database().settle(site.fill(more));
    site.tables()
        .list()
        .forEach(table -> results.add(size, FILES, (double) rig.database().files(site, table)));
  }

  /** It first notes what the collection takes on disk. */
  private static void delete(Rig rig, Site site, String size, int triples, Results results) {
    results.add(size, DISK, rig.database().diskBytes(site) / (double) triples);
    KnowledgeGraph graph = site.graph();
    long start = System.nanoTime();
    graph.deleteCollection(Dataset.collection(0));
    results.add(size, DELETING, (System.nanoTime() - start) / 1e6);
    if (!graph.getAll(Dataset.collection(0)).isEmpty()) {
      throw new IllegalStateException(site.keyspace() + " still holds triples");
    }
  }

  private static void export(Unloads unloads, String name, Results results) {
    Trial trial = unloads.export(command -> results.add(name, LIVE, command.runForLiveHeap()));
    new Race(unloads.rig(), unloads.rig().database(), results)
        .once(name, unloads.data().size(), trial);
  }

  private static ScaleLookups.Side side(Lookup lookup, String size, Site site, Dataset data) {
    return new ScaleLookups.Side(name(lookup, size), Readers.library(site.graph(), lookup), data);
  }

  private static String name(Lookup lookup, String size) {
    return lookup + " at " + size;
  }
}
