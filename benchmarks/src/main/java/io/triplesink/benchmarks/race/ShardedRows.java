package io.triplesink.benchmarks.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Shards;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.TableRow;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.model.Triple;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The rows of the sharded layout, as docs/design/formats.md describes them. It counts the rows of
 * each prefix, where a sink has to sample and ask, so one instance serves one run.
 */
final class ShardedRows {
  /** So many rows with one first key, or with the same two, get a marker and spread further. */
  private static final int CROWD = 2048;

  private static final int KEY_BYTES = 4096;
  private static final String DIGEST = "\u0001";

  private final List<Table> tables = Tables.SHARDED.list();
  private final Map<TableRow, Integer> crowds = new HashMap<>();

  /** A cell as a key has it: itself, or a digest if it is long. */
  private record Key(String text, int hash) {
    String hashed() {
      return Shards.code(hash) + text;
    }
  }

  /** A row for each table, each after the marker that it is the first to need. */
  List<TableRow> of(StoredTriple stored) {
    Triple triple = stored.triple();
    List<Key> keys = new ArrayList<>();
    StringBuilder longCells = new StringBuilder();
    for (String cell : List.of(triple.s(), triple.p(), triple.o())) {
      String text = cell;
      if (cell.getBytes(UTF_8).length > KEY_BYTES || cell.startsWith(DIGEST)) {
        text = digest(cell);
        longCells.append(cell.length()).append(':').append(cell);
      }
      keys.add(new Key(text, hash(text)));
    }
    List<TableRow> rows = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      Table table = tables.get(i);
      String collection = stored.collection();
      Key first = keys.get(i);
      Key second = keys.get((i + 1) % 3);
      Key third = keys.get((i + 2) % 3);
      int hash = first.hash();
      if (isCrowded(row(table, collection, hash, first.text(), "", "", ""), rows)) {
        hash += second.hash();
        if (isCrowded(row(table, collection, hash, first.text(), second.hashed(), "", ""), rows)) {
          hash += third.hash();
        }
      }
      rows.add(
          row(
              table,
              collection,
              hash,
              first.text(),
              second.hashed(),
              third.hashed(),
              longCells.toString()));
    }
    return rows;
  }

  /** Counts one more row of a marker's prefix, and adds the marker when they become a crowd. */
  private boolean isCrowded(TableRow marker, List<TableRow> rows) {
    int crowd = crowds.merge(marker, 1, Integer::sum);
    if (crowd == CROWD) {
      rows.add(marker);
    }
    return crowd >= CROWD;
  }

  private static TableRow row(
      Table table,
      String collection,
      int hash,
      String first,
      String second,
      String third,
      String longCells) {
    return new TableRow(
        table, List.of(collection, Shards.code(hash), first, second, third, "", longCells));
  }

  /** CRC-32C, through the last step of MurmurHash3. */
  private static int hash(String text) {
    CRC32C crc = new CRC32C();
    crc.update(text.getBytes(UTF_8));
    int hash = (int) crc.getValue();
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }

  private static String digest(String cell) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(cell.getBytes(UTF_8));
      return DIGEST + HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
