package io.triplesink.graph.internal.engine.sharded;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.internal.claim.Digests;
import io.triplesink.graph.model.Triple;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A cell as the sharded layout has it in a key: itself, or a digest if it is long. All that is here
 * is part of the stored format.
 *
 * @param hash the CRC-32C of the text's UTF-8, through the last step of MurmurHash3, which mixes it
 */
record CellKey(String text, int hash) {
  private static final int MOST_BYTES = 4096;

  /** Starts a digest. A cell that starts with it is digested too, so that none can pass for one. */
  static final String DIGEST = "\u0001";

  static CellKey of(String cell) {
    byte[] bytes = cell.getBytes(UTF_8);
    if (bytes.length <= MOST_BYTES && !isDigest(cell)) {
      return new CellKey(cell, hash(bytes));
    }
    String digest = DIGEST + HexFormat.of().formatHex(Digests.named("SHA-256").digest(bytes));
    return new CellKey(digest, hash(digest.getBytes(UTF_8)));
  }

  /** A source is its own key, however long, so that listing the sources takes no second read. */
  static CellKey whole(String source) {
    return new CellKey(source, hash(source.getBytes(UTF_8)));
  }

  static int hash(byte[] text) {
    CRC32C crc = new CRC32C();
    crc.update(text);
    int hash = (int) crc.getValue();
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }

  static boolean isDigest(String key) {
    return key.startsWith(DIGEST);
  }

  /** Each digested cell of a triple in turn: its length in UTF-16 units, a colon, and itself. */
  static String longCells(CellKey s, CellKey p, CellKey o, Triple triple) {
    return s.longCell(triple.s()) + p.longCell(triple.p()) + o.longCell(triple.o());
  }

  private String longCell(String cell) {
    return isDigest(text) ? cell.length() + ":" + cell : "";
  }

  static Triple triple(List<String> keys, String longCells) {
    String[] cells = keys.toArray(String[]::new);
    for (int i = 0, at = 0; i < cells.length; i++) {
      if (isDigest(keys.get(i))) {
        int start = longCells.indexOf(':', at) + 1;
        at = start + Integer.parseInt(longCells, at, start - 1, 10);
        cells[i] = longCells.substring(start, at);
      }
    }
    return new Triple(cells[0], cells[1], cells[2]);
  }

  /** The same followed by a claim's properties, after a space, which sorts before any length. */
  static String withProperties(String longCells, String properties) {
    return properties.isEmpty() ? longCells : longCells + " " + properties;
  }

  static String properties(String stored) {
    int at = 0;
    while (at < stored.length() && stored.charAt(at) != ' ') {
      int colon = stored.indexOf(':', at);
      at = colon + 1 + Integer.parseInt(stored, at, colon, 10);
    }
    return at < stored.length() ? stored.substring(at + 1) : "";
  }
}
