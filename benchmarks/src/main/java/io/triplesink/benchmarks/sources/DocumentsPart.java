package io.triplesink.benchmarks.sources;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Documents of ten triples in the sharded layout: inserting and replacing them. */
public final class DocumentsPart implements Part {
  private static final String WITHOUT = "without sources";
  private static final String WITH = "with sources";
  private static final String REPLACING = "replacing, among 1M";

  @Override
  public void measure(Rig rig, Results results) {
    Dataset some = Dataset.generated(rig.scaled(30_000) * Documents.SIZE);
    Documents million = new Documents(Dataset.generated(rig.scaled(100_000) * Documents.SIZE));
    int replaced = million.count() / 10;
    AtomicInteger version = new AtomicInteger();
    try (Site full = rig.database().create(Tables.SHARDED)) {
      million.insert(full);
      KnowledgeGraph graph = full.graph();
      Runnable replacing = () -> million.replace(graph, replaced, version.incrementAndGet());
      new Race(rig, rig.database(), results)
          .run(
              List.of(
                  writing(rig, WITHOUT, some, Documents::insertWithoutSources),
                  writing(rig, WITH, some, Documents::insert),
                  new Contender(
                      REPLACING,
                      Tables.SHARDED,
                      million.data().first(replaced * Documents.SIZE),
                      (empty, data) -> new Trial(rig.self(), replacing, () -> {}))),
              rig.manyRuns());
      million.check(full, replaced, version.get());
    }
  }

  @Override
  public void report(Results results, Section section) {
    Standings.table(results, section, WITHOUT, WITHOUT, WITH, REPLACING);
    section.atLeast(
        "Documents of 10 triples, against the same without sources",
        0.7,
        results.ratios(WITH, WITHOUT, Race.RATE));
    section.atLeast(
        "Replacing them among 1M triples, against inserting",
        0.4,
        results.ratios(REPLACING, WITH, Race.RATE));
  }

  static Contender writing(Rig rig, String name, Dataset all, BiConsumer<Documents, Site> way) {
    return new Contender(
        name,
        Tables.SHARDED,
        all,
        (site, data) -> {
          Documents documents = new Documents(data);
          return new Trial(
              rig.self(), () -> way.accept(documents, site), () -> documents.check(site, 0, 0));
        });
  }
}
