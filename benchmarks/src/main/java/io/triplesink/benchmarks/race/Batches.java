package io.triplesink.benchmarks.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.cql.Chunks;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.sharded.Overflow;
import io.triplesink.graph.internal.sharded.ShardedLayout;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.TableRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
  private final Map<List<String>, Integer> crowds = new HashMap<>();

  private Batches() {}

  /** Gathers the rows of so many triples at a time. */
  static List<List<TableRow>> of(List<Layout> layouts, List<StoredClaim> triples, int gathered) {
    Batches plan = new Batches();
    for (List<StoredClaim> some : Chunks.of(triples, gathered)) {
      List<TableRow> rows = new ArrayList<>();
      for (Layout layout : layouts) {
        some.forEach(triple -> layout.rows(triple).forEach(row -> plan.place(layout, row, rows)));
      }
      plan.group(rows);
    }
    return plan.batches;
  }

  /** It counts the rows of each prefix, where a sink has to sample and ask. */
  private void place(Layout layout, TableRow home, List<TableRow> out) {
    TableRow row = home;
    for (Overflow overflow :
        layout instanceof ShardedLayout sharded ? sharded.overflows(home) : List.<Overflow>of()) {
      int crowd = crowds.merge(overflow.prefix(), 1, Integer::sum);
      if (crowd < overflow.limit()) {
        break;
      }
      if (crowd == overflow.limit()) {
        out.add(overflow.marker());
      }
      row = overflow.row();
    }
    out.add(row);
  }

  private void group(List<TableRow> rows) {
    Map<List<Object>, List<TableRow>> partitions = new LinkedHashMap<>();
    for (TableRow row : rows) {
      partitions.computeIfAbsent(row.partition().key(), key -> new ArrayList<>()).add(row);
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
    List<Column> key = one.table().key().clustering();
    for (int i = 0; order == 0 && i < key.size(); i++) {
      int column = one.table().columns().indexOf(key.get(i));
      order = one.text(column).compareTo(other.text(column));
    }
    return order;
  }

  private static int bytes(TableRow row) {
    int bytes = ROW_BYTES;
    for (int i = 0; i < row.values().size(); i++) {
      Column column = row.table().columns().get(i);
      if (!row.table().key().partition().contains(column)) {
        bytes += row.values().get(i).toString().getBytes(UTF_8).length;
        bytes += row.table().key().clustering().contains(column) ? 0 : CELL_BYTES;
      }
    }
    return bytes;
  }
}
