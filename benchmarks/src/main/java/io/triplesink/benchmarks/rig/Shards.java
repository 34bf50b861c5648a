package io.triplesink.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.report.Series;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** One collection in the sharded layout. */
public final class Shards {
  private static final String COLLECTION = Dataset.collection(0);

  private Shards() {}

  /** Reads tables through their markers, as a lookup would, and throws unless each has the data. */
  public static void check(Site site, List<Table> tables, Dataset data) {
    Layout layout = Tables.SHARDED_LAYOUT;
    Checksum expected = data.checksum();
    tables.parallelStream()
        .forEach(
            table -> {
              AtomicReference<Checksum> sum = new AtomicReference<>(Checksum.EMPTY);
              site.store()
                  .keyspace()
                  .scan(layout.scan(table, COLLECTION))
                  .forEach(
                      row -> sum.accumulateAndGet(Checksum.of(layout.decode(row)), Checksum::plus));
              if (!expected.equals(sum.get())) {
                throw new IllegalStateException(
                    "%s.%s holds %s, expected %s"
                        .formatted(site.keyspace(), table.name(), sum.get(), expected));
              }
            });
  }

  /** The rows in each partition of a table, markers and repeats included. */
  public static Series rows(Site site, Table table) {
    PreparedStatement count =
        site.prepare("SELECT count(*) FROM %s WHERE collection = ? AND shard = ?", table);
    return new Series(
        Tables.SHARDED_LAYOUT.partitions(COLLECTION).parallelStream()
            .filter(partition -> partition.table().equals(table))
            .map(
                partition ->
                    (double)
                        requireNonNull(
                                site.session().execute(count.bind(partition.key().toArray())).one())
                            .getLong(0))
            .toList());
  }
}
