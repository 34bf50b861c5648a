package io.triplesink.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.devstack.RingSlice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * All that a table holds, as read with the bare driver.
 *
 * @param largestRows the rows of the largest partition
 * @param largestBytes the length of the cells in the clustering keys of those rows
 */
public record Contents(Checksum checksum, long largestRows, long largestBytes) {
  private static final int PAGE = 5000;

  /** Reads every table in full, and throws unless each holds exactly the data. */
  public static Map<Table, Contents> check(Site site, List<Table> tables, Dataset data) {
    Map<Table, CompletableFuture<Contents>> reading = new LinkedHashMap<>();
    tables.forEach(
        table -> reading.put(table, CompletableFuture.supplyAsync(() -> read(site, table))));
    Checksum expected = data.checksum();
    Map<Table, Contents> found = new LinkedHashMap<>();
    reading.forEach(
        (table, coming) -> {
          Contents contents = coming.join();
          if (!contents.checksum().equals(expected)) {
            throw new IllegalStateException(
                "%s.%s holds %s, expected %s"
                    .formatted(site.keyspace(), table.name(), contents.checksum(), expected));
          }
          found.put(table, contents);
        });
    return found;
  }

  /** The values of a row whose columns are all text and part of its key, and so never null. */
  public static List<String> texts(Row row) {
    return IntStream.range(0, row.size()).mapToObj(i -> requireNonNull(row.getString(i))).toList();
  }

  private static Contents read(Site site, Table table) {
    Checksum checksum = Checksum.EMPTY;
    List<String> partition = List.of();
    long rows = 0;
    long bytes = 0;
    long largestRows = 0;
    long largestBytes = 0;
    for (BoundStatement slice : slices(site, table)) {
      for (Row stored : site.session().execute(slice)) {
        TableRow row = new TableRow(table, texts(stored));
        checksum = checksum.plus(Checksum.of(row.values()));
        if (!row.partitionKey().equals(partition)) {
          partition = row.partitionKey();
          rows = 0;
          bytes = 0;
        }
        rows++;
        for (String column : table.clustering()) {
          bytes += row.value(column).length();
        }
        if (rows > largestRows) {
          largestRows = rows;
          largestBytes = bytes;
        }
      }
    }
    return new Contents(checksum, largestRows, largestBytes);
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
