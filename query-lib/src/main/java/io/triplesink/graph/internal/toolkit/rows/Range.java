package io.triplesink.graph.internal.toolkit.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of what a select reads. Cassandra fails a page that passes too many tombstones, however
 * few rows it asks for, so such a range is split until each piece passes few enough. Nothing tells
 * where the tombstones lie: the ring is cut by token, and a partition by the characters of its
 * keys.
 *
 * @param isPiece whether it is less than the select that was asked for
 * @param pieces what the range splits into, in order; none if it is a single row
 */
record Range(
    Select select, long firstToken, long lastToken, boolean isPiece, Supplier<List<Range>> pieces) {
  private static final int WAYS = 16;
  private static final int ASCII = 128;
  private static final int SURROGATES = Character.MAX_SURROGATE - Character.MIN_SURROGATE + 1;
  private static final int CHARACTERS = Character.MAX_CODE_POINT + 1 - SURROGATES;

  /** All of a select. Only the default partitioner's ring can be split by token. */
  static Range of(Select select, boolean byToken) {
    if (byToken) {
      return tokens(select, Long.MIN_VALUE + 1, Long.MAX_VALUE);
    }
    return new Range(select, 0, 0, false, () -> select.spansRing() ? List.of() : byKey(select, 0));
  }

  static Range tokens(Select select, long first, long last) {
    return new Range(
        select,
        first,
        last,
        true,
        () -> first == last ? byKey(select, first) : byToken(select, first, last));
  }

  private static List<Range> byToken(Select select, long first, long last) {
    long width = Long.divideUnsigned(last - first, WAYS);
    List<Range> pieces = new ArrayList<>();
    long from = first;
    for (; Long.compareUnsigned(last - from, width) > 0; from += width + 1) {
      pieces.add(tokens(select, from, from + width));
    }
    pieces.add(tokens(select, from, last));
    return pieces;
  }

  /** The same rows, to be read once and not to be split. */
  Range with(Select other) {
    return new Range(other, firstToken, lastToken, isPiece, List::of);
  }

  boolean isByToken() {
    return isPiece && select.spansRing();
  }

  boolean spansPartitions() {
    return firstToken < lastToken;
  }

  /** Deleted partitions fill no page and count as no tombstones, so a wide range can time out. */
  boolean isWide() {
    return (lastToken - firstToken) >>> 52 != 0;
  }

  /** Splits a select by its first key column that has more than one value. */
  private static List<Range> byKey(Select select, long token) {
    Key key = select.table().key();
    Column open =
        (select.spansRing() ? key.clustering() : key.columns())
            .stream().filter(column -> !select.fixes(column)).findFirst().orElse(null);
    if (open == null || !open.isText()) {
      return List.of();
    }
    Stream<Range> pieces =
        select.filters().get(open.name()) instanceof Filter.OneOf listed
            ? listed.values().stream()
                .flatMap(value -> new Prefix(select, token, open, value).alone())
            : new Prefix(select, token, open, "").split(null);
    return pieces.toList();
  }

  /**
   * The rows in which a column starts with some text. Each {@code end} is the first text past a
   * range, or null at the end of all.
   */
  private record Prefix(Select select, long token, Column column, String text) {
    Stream<Range> alone() {
      return select.narrowed(column.name(), Filter.is(text)).stream()
          .map(piece -> new Range(piece, token, token, true, () -> byKey(piece, token)));
    }

    Stream<Range> split(@Nullable String end) {
      return Stream.of(alone(), cut(0, ASCII, followedBy(ASCII)), next(ASCII, CHARACTERS, end))
          .flatMap(pieces -> pieces);
    }

    /** The texts whose next character is from {@code from} and before {@code to}. */
    private Stream<Range> next(int from, int to, @Nullable String end) {
      Supplier<List<Range>> pieces =
          () ->
              (to - from == 1
                      ? new Prefix(select, token, column, followedBy(from)).split(end)
                      : cut(from, to, end))
                  .toList();
      return select.narrowed(column.name(), new Filter.Between(followedBy(from), end)).stream()
          .map(piece -> new Range(piece, token, token, true, pieces));
    }

    private Stream<Range> cut(int from, int to, @Nullable String end) {
      int step = (to - from + WAYS - 1) / WAYS;
      return IntStream.iterate(from, i -> i < to, i -> i + step)
          .boxed()
          .flatMap(i -> i + step < to ? next(i, i + step, followedBy(i + step)) : next(i, to, end));
    }

    private String followedBy(int character) {
      return text
          + Character.toString(
              character < Character.MIN_SURROGATE ? character : character + SURROGATES);
    }
  }
}
