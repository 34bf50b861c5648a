package io.triplesink.benchmarks.scans;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Statement;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.TriplePattern;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;

/** Counts the rows that Cassandra sends for each triple that a read returns. */
final class RowsRead {
  private final AtomicLong rows = new AtomicLong();
  private final Site site;

  RowsRead(Site site) {
    this.site = site;
  }

  double inAScan() {
    return perTriple(graph -> graph.find(Dataset.collection(0), TriplePattern.ANY).count());
  }

  /** All the pages of a predicate, each by its cursor, as a client over HTTP reads them. */
  double inPages(String predicate, int size) {
    TriplePattern pattern = new TriplePattern(null, predicate, null);
    return perTriple(
        graph -> {
          long triples = 0;
          String cursor = null;
          do {
            Page page = graph.findPage(Dataset.collection(0), pattern, size, cursor);
            triples += page.triples().size();
            cursor = page.cursor();
          } while (cursor != null);
          return triples;
        });
  }

  private double perTriple(ToLongFunction<KnowledgeGraph> read) {
    rows.set(0);
    long triples =
        read.applyAsLong(KnowledgeGraph.over(counting(), GraphSettings.from(site.settings())));
    return (double) rows.get() / triples;
  }

  private CqlSession counting() {
    return (CqlSession)
        Proxy.newProxyInstance(
            CqlSession.class.getClassLoader(),
            new Class<?>[] {CqlSession.class},
            (proxy, method, arguments) ->
                method.getName().equals("executeAsync")
                    ? site.session()
                        .executeAsync((Statement<?>) arguments[0])
                        .thenApply(this::count)
                    : method.invoke(site.session(), arguments));
  }

  private AsyncResultSet count(AsyncResultSet reply) {
    rows.addAndGet(reply.remaining());
    return reply;
  }
}
