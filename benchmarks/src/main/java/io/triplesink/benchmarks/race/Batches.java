package io.triplesink.benchmarks.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.benchmarks.data.Chunks;
import io.triplesink.benchmarks.rig.TableRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Works out the {@link BareDriver}'s batches: the largest that draw no warning from Cassandra. */
final class Batches {
  private static final int PACKED_PARTITIONS = 10;
  private static final int PACKED_BYTES = 5 * 1024;
  private static final int PARTITION_BYTES = 64 * 1024;

  /** The most that Cassandra counts for a row beside its clustering key. */
  private static final int ROW_BYTES = 21;

  private static final int CELL_BYTES = 20;
  private static final int TABLE_BYTES = 29;

  private final List<List<TableRow>> batches = new ArrayList<>();

  private Batches() {}

  /** Gathers the rows of so many triples at a time. */
  static <T> List<List<TableRow>> of(
      List<T> triples, Function<T, List<TableRow>> rowsOf, int gathered) {
    Batches plan = new Batches();
    for (List<T> some : Chunks.of(triples, gathered)) {
      List<TableRow> rows = new ArrayList<>();
      some.forEach(triple -> rows.addAll(rowsOf.apply(triple)));
      plan.group(rows);
    }
    return plan.batches;
  }

  private void group(List<TableRow> rows) {
    Map<List<String>, List<TableRow>> partitions = new LinkedHashMap<>();
    for (TableRow row : rows) {
      partitions.computeIfAbsent(row.partitionKey(), key -> new ArrayList<>()).add(row);
    }
    List<TableRow> pack = new ArrayList<>();
    int packed = 0;
    int room = 0;
    for (List<TableRow> partition : partitions.values()) {
      partition.sort(Batches::compare);
      int bytes =
          partition.stream().mapToInt(Batches::bytes).sum()
              + TABLE_BYTES
                  * (int) partition.stream().map(r -> r.table().name()).distinct().count();
      if (bytes > PACKED_BYTES) {
        batches.addAll(
            Chunks.of(
                partition, Math.max(1, partition.size() / (1 + bytes / PARTITION_BYTES)) + 1));
        continue;
      }
      if (bytes > room || packed == PACKED_PARTITIONS) {
        pack = new ArrayList<>();
        batches.add(pack);
        packed = 0;
        room = PACKED_BYTES;
      }
      pack.addAll(partition);
      packed++;
      room -= bytes;
    }
  }

  private static int compare(TableRow one, TableRow other) {
    int order = one.table().name().compareTo(other.table().name());
    List<String> key = one.table().clustering();
    for (int i = 0; order == 0 && i < key.size(); i++) {
      order = one.value(key.get(i)).compareTo(other.value(key.get(i)));
    }
    return order;
  }

  private static int bytes(TableRow row) {
    int bytes = ROW_BYTES;
    for (int i = 0; i < row.values().size(); i++) {
      String column = row.table().columns().get(i);
      if (!row.table().partition().contains(column)) {
        bytes += row.values().get(i).getBytes(UTF_8).length;
        bytes += row.table().clustering().contains(column) ? 0 : CELL_BYTES;
      }
    }
    return bytes;
  }
}
