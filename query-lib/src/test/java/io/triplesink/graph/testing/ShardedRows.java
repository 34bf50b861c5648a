package io.triplesink.graph.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.model.Triple;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** The sharded tables, read and written as docs/design/formats.md describes them. */
record ShardedRows(Database db, String keyspace, String table) {
  private static final String KEY =
      " WHERE collection = ? AND shard = ? AND first = ? AND second = ? AND third = ? AND source = ''";
  private static final Pattern LENGTH = Pattern.compile("(\\d+):");

  static boolean isSharded(String table) {
    return table.startsWith("sharded_");
  }

  /** The triples in any shard, whether or not a marker leads there. */
  Set<Triple> triples(String collection) {
    return rows(collection).filter(row -> !isMarker(row)).map(this::triple).collect(toSet());
  }

  long markers(String collection) {
    return rows(collection).filter(ShardedRows::isMarker).count();
  }

  /** Writes a triple of short cells to its home. */
  void put(String collection, Triple triple, long stamp) {
    List<String> cells = Arrays.asList(triple.s(), triple.p(), triple.o());
    Collections.rotate(cells, -firstCell());
    db.run(
        "INSERT INTO %s.%s (collection, shard, first, second, third, source, long_cells)"
                .formatted(keyspace, table)
            + " VALUES (?, ?, ?, ?, ?, '', '') USING TIMESTAMP ?",
        collection,
        hash(cells.get(0)),
        cells.get(0),
        hash(cells.get(1)) + cells.get(1),
        hash(cells.get(2)) + cells.get(2),
        stamp);
  }

  /** Deletes a triple of short cells from each of its three places, as a removal does. */
  void delete(String collection, Triple triple) {
    List<String> cells = Arrays.asList(triple.s(), triple.p(), triple.o());
    Collections.rotate(cells, -firstCell());
    int shard = 0;
    for (String cell : cells) {
      shard = (shard + Integer.parseInt(hash(cell), 16)) % shards();
      db.run(
          "DELETE FROM " + keyspace + "." + table + KEY,
          collection,
          code(shard),
          cells.get(0),
          hash(cells.get(1)) + cells.get(1),
          hash(cells.get(2)) + cells.get(2));
    }
  }

  private Stream<Row> rows(String collection) {
    String select =
        "SELECT * FROM " + keyspace + "." + table + " WHERE collection = ? AND shard = ?";
    return IntStream.range(0, shards())
        .mapToObj(shard -> db.run(select, collection, code(shard)).all())
        .flatMap(List::stream);
  }

  private static boolean isMarker(Row row) {
    return row.getString("third").isEmpty();
  }

  private Triple triple(Row row) {
    int width = code(0).length();
    List<String> cells =
        Arrays.asList(
            row.getString("first"),
            row.getString("second").substring(width),
            row.getString("third").substring(width));
    Collections.rotate(cells, firstCell());
    String longCells = row.getString("long_cells");
    Matcher length = LENGTH.matcher(longCells);
    for (int i = 0, at = 0; i < 3; i++) {
      if (cells.get(i).startsWith("\u0001") && length.find(at)) {
        at = length.end() + Integer.parseInt(length.group(1));
        cells.set(i, longCells.substring(length.end(), at));
      }
    }
    return new Triple(cells.get(0), cells.get(1), cells.get(2));
  }

  private String hash(String cell) {
    CRC32C crc = new CRC32C();
    crc.update(cell.getBytes(UTF_8));
    long mixed = crc.getValue();
    mixed = ((mixed ^ (mixed >> 16)) * 0x85ebca6bL) & 0xffffffffL;
    mixed = ((mixed ^ (mixed >> 13)) * 0xc2b2ae35L) & 0xffffffffL;
    return code((mixed ^ (mixed >> 16)) % shards());
  }

  private String code(long shard) {
    return shards() > 256 ? "%03x".formatted(shard) : "%02x".formatted(shard);
  }

  private int shards() {
    return Integer.parseInt(table.replaceAll("\\D", ""));
  }

  private int firstCell() {
    return "spo".indexOf(table.charAt(table.length() - 1));
  }
}
