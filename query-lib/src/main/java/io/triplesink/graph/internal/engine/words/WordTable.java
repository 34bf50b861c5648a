package io.triplesink.graph.internal.engine.words;

import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the words of a name are kept. It is pure, and all of it is part of the stored format.
 *
 * <p>A word's first letter gives it sixteen shards, so that a prefix has the same ones, and the
 * name's hash picks among them. A <em>segment</em> is one set of shards for all letters. Rows go to
 * a collection's last segment, and another is opened when a shard there is full.
 */
public final class WordTable {
  /** A longer text is prose, and no name. */
  public static final int MOST_WORDS = 32;

  /** The fewest with which no two of the English letters and digits share their shards. */
  private static final int INITIALS = 38;

  private static final int SHARDS_FOR_INITIAL = 16;
  private static final int SHARDS_IN_SEGMENT = INITIALS * SHARDS_FOR_INITIAL;
  private static final HexFormat HEX = HexFormat.of();

  private WordTable() {}

  /** A name's rows in a segment, one for each word. */
  public static List<TableRow> rows(Name name, int segment) {
    Words words = Words.of(name.text());
    if (words.written().size() > MOST_WORDS) {
      return List.of();
    }
    String signature = signature(words.letters());
    int pick = mixed(31 * name.cell().hashCode() + name.object().hashCode()) % SHARDS_FOR_INITIAL;
    return words.terms().stream()
        .map(word -> row(name, shard(word, segment, pick), word + signature))
        .toList();
  }

  private static TableRow row(Name name, BigInteger shard, String term) {
    return new TableRow(
        Bookkeeping.WORDS,
        List.of(name.collection(), shard, term, name.cell(), name.predicate(), name.object()));
  }

  public static List<Partition> partitions(String collection, int segments) {
    return IntStream.range(0, segments * SHARDS_IN_SEGMENT)
        .mapToObj(
            shard ->
                new Partition(Bookkeeping.WORDS, List.of(collection, BigInteger.valueOf(shard))))
        .toList();
  }

  /** The shards of one segment that hold a word, and all the words that it is a prefix of. */
  public static List<BigInteger> shards(String word, int segment) {
    return IntStream.range(0, SHARDS_FOR_INITIAL)
        .mapToObj(pick -> shard(word, segment, pick))
        .toList();
  }

  /**
   * What follows a word in its term: a space, how many letters the name has, and a hash of them
   * that their order does not change. So a word's shortest names come first, and the names that are
   * exactly some words have one term.
   */
  public static String signature(String letters) {
    int sum = letters.chars().map(WordTable::mixed).sum();
    return " " + HEX.toHexDigits(Math.min(letters.length(), 0xfff), 3) + HEX.toHexDigits(sum, 5);
  }

  private static BigInteger shard(String word, int segment, int pick) {
    long initial = word.codePointAt(0) % INITIALS;
    return BigInteger.valueOf(
        (long) segment * SHARDS_IN_SEGMENT + initial * SHARDS_FOR_INITIAL + pick);
  }

  private static int mixed(int value) {
    int product = value * 0x9e3779b1;
    return ((product ^ (product >>> 15)) * 0x85ebca6b) >>> 12;
  }
}
