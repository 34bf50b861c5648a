package io.triplesink.benchmarks.rig;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.devstack.RingSlice;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.plain.PlainLayout;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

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

  private static Contents read(Site site, Table table) {
    Checksum checksum = Checksum.EMPTY;
    List<Object> partition = List.of();
    long rows = 0;
    long bytes = 0;
    long largestRows = 0;
    long largestBytes = 0;
    for (BoundStatement slice : slices(site, table)) {
      for (Row stored : site.session().execute(slice)) {
        TableRow row =
            new TableRow(
                table,
                List.of(
                    Cql.text(stored, 0),
                    Cql.text(stored, 1),
                    Cql.text(stored, 2),
                    Cql.text(stored, 3)));
        checksum = checksum.plus(Checksum.of(PlainLayout.FOUR_TABLE.decode(row)));
        if (!row.partition().key().equals(partition)) {
          partition = row.partition().key();
          rows = 0;
          bytes = 0;
        }
        rows++;
        for (Object cell : row.valuesOf(table.key().clustering())) {
          bytes += cell.toString().length();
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
    String token = "token(" + Column.names(table.key().partition()) + ")";
    PreparedStatement select =
        site.prepare(
            "SELECT collection, s, p, o FROM %s WHERE " + token + " >= ? AND " + token + " <= ?",
            table);
    return RingSlice.ALL.stream()
        .map(slice -> select.bind(slice.first(), slice.last()).setPageSize(PAGE))
        .toList();
  }
}
