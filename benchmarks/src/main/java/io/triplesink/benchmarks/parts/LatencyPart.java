package io.triplesink.benchmarks.parts;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.benchmarks.rig.Waiting;
import io.triplesink.benchmarks.rig.Worker;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** How long a lone record takes from the producer to every table. */
public final class LatencyPart implements Part {
  private static final String WAY = "connector";
  private static final String MILLIS = "ms";
  private static final int RECORDS_PER_RUN = 100;
  private static final int WARM_UP_RECORDS = 20;
  private static final int LONGEST_PAUSE_MILLIS = 125;

  @Override
  public void measure(Rig rig, Results results) {
    Dataset data = Dataset.generated(WARM_UP_RECORDS + rig.runs() * rig.scaled(RECORDS_PER_RUN));
    SplittableRandom pauses = new SplittableRandom(1);
    try (Site site = rig.database().create(Tables.FOUR);
        KnowledgeGraph graph = site.graph();
        // A new worker, so that the figure does not depend on which parts ran before.
        Worker worker = new Worker(rig.folder().resolve("latency"));
        Worker.Sink sink = worker.topic(site, 1).register()) {
      for (int i = 0; i < data.size(); i++) {
        Results kept = i < WARM_UP_RECORDS ? Results.empty() : results;
        kept.add(WAY, MILLIS, millis(sink, graph, data.row(i), pauses));
      }
      Contents.check(site, Tables.FOUR.list(), data);
    }
  }

  @Override
  public void report(Results results, Section section) {
    Series times = results.series(WAY, MILLIS);
    section.table(
        List.of("Way", "Records", "Median, ms", "99th percentile, ms", "Worst, ms"),
        List.of(row(times)));
    double slow = times.percentile(99);
    section.target(
        "A lone record, from produced to readable",
        "99% under 100 ms",
        Numbers.rounded(slow) + " ms",
        slow < 100);
  }

  private static List<String> row(Series times) {
    return List.of(
        WAY,
        Numbers.whole(times.values().size()),
        Numbers.rounded(times.median()),
        Numbers.rounded(times.percentile(99)),
        Numbers.rounded(times.max()));
  }

  private static double millis(
      Worker.Sink sink, KnowledgeGraph graph, StoredTriple row, SplittableRandom pauses) {
    LockSupport.parkNanos(Duration.ofMillis(pauses.nextInt(LONGEST_PAUSE_MILLIS)).toNanos());
    long start = System.nanoTime();
    sink.produce(Stream.of(row));
    Waiting.until("the triple can be read", Duration.ofMillis(1), () -> isReadable(graph, row));
    return (System.nanoTime() - start) / 1e6;
  }

  private static boolean isReadable(KnowledgeGraph graph, StoredTriple row) {
    Triple triple = row.triple();
    return graph.getOs(row.collection(), triple.o(), triple.s()).contains(triple)
        && graph.getPo(row.collection(), triple.p(), triple.o(), Integer.MAX_VALUE).contains(triple)
        && graph.getSp(row.collection(), triple.s(), triple.p()).contains(triple);
  }
}
