package io.triplesink.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.devstack.RingSlice;
import java.util.List;
import java.util.stream.IntStream;

/** All that some tables hold, as read with the bare driver. */
public final class Contents {
  private static final int PAGE = 5000;

  private Contents() {}

  /** Reads every table in full, and throws unless each holds exactly the data. */
  public static void check(Site site, List<Table> tables, Dataset data) {
    Checksum expected = data.checksum();
    tables.parallelStream()
        .forEach(
            table -> {
              Checksum found = read(site, table);
              if (!found.equals(expected)) {
                throw new IllegalStateException(
                    "%s.%s holds %s, expected %s"
                        .formatted(site.keyspace(), table.name(), found, expected));
              }
            });
  }

  /** The values of a row whose columns are all text and part of its key, and so never null. */
  public static List<String> texts(Row row) {
    return IntStream.range(0, row.size()).mapToObj(i -> requireNonNull(row.getString(i))).toList();
  }

  private static Checksum read(Site site, Table table) {
    Checksum checksum = Checksum.EMPTY;
    for (BoundStatement slice : slices(site, table)) {
      for (Row stored : site.session().execute(slice)) {
        checksum = checksum.plus(Checksum.of(texts(stored)));
      }
    }
    return checksum;
  }

  private static List<BoundStatement> slices(Site site, Table table) {
    String token = "token(" + String.join(", ", table.partition()) + ")";
    PreparedStatement select =
        site.prepare(
            "SELECT collection, s, p, o FROM %s WHERE " + token + " >= ? AND " + token + " <= ?",
            table);
    return RingSlice.ALL.stream()
        .map(slice -> select.bind(slice.first(), slice.last()).setPageSize(PAGE))
        .toList();
  }
}
