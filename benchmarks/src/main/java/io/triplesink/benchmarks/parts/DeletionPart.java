package io.triplesink.benchmarks.parts;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.race.Baselines;
import io.triplesink.benchmarks.race.Contender;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import java.util.List;

/** Deleting a collection by its partitions, against deleting each triple. */
public final class DeletionPart implements Part {
  private static final String EACH = "batches of 25";
  private static final String PRODUCT = "deleteCollection";
  private static final String COLLECTION = Dataset.collection(0);
  private static final int SAMPLES = 500;

  @Override
  public void measure(Rig rig, Results results) {
    new Race(rig, rig.database(), results)
        .run(
            List.of(
                new Contender(
                    EACH,
                    Tables.FOUR,
                    Dataset.generated(rig.scaled(100_000)),
                    (site, data) -> each(rig, site, data)),
                new Contender(
                    PRODUCT,
                    Tables.FOUR,
                    Dataset.generated(rig.scaled(1_000_000)),
                    (site, data) -> whole(rig, site, data))));
  }

  @Override
  public void report(Results results, Section section) {
    Standings.table(results, section, EACH, EACH, PRODUCT);
    section.atLeast(
        "Deleting 1M triples, against batches of 25", 5, results.ratio(PRODUCT, EACH, Race.RATE));
  }

  private static Trial each(Rig rig, Site site, Dataset data) {
    rig.database().settle(site.fill(data));
    return new Trial(
        rig.self(),
        () -> Baselines.deleteEach(site, COLLECTION),
        () -> checkSampleIsGone(site, data));
  }

  private static Trial whole(Rig rig, Site site, Dataset data) {
    rig.database().settle(site.fill(data));
    return new Trial(
        rig.self(),
        () -> {
          try (KnowledgeGraph graph = site.graph()) {
            graph.deleteCollection(COLLECTION);
          }
        },
        () -> Contents.check(site, Tables.FOUR.list(), data.first(0)));
  }

  /** Cassandra refuses to scan so many row tombstones. */
  private static void checkSampleIsGone(Site site, Dataset data) {
    for (Table table : Tables.FOUR.list()) {
      PreparedStatement select =
          site.prepare(
              "SELECT s FROM %s WHERE collection = ? AND s = ? AND p = ? AND o = ?", table);
      for (int i = 0; i < data.size(); i += Math.max(1, data.size() / SAMPLES)) {
        Triple triple = data.triples().get(i);
        if (site.session()
                .execute(select.bind(COLLECTION, triple.s(), triple.p(), triple.o()))
                .one()
            != null) {
          throw new IllegalStateException(table.name() + " still holds " + triple);
        }
      }
    }
  }
}
