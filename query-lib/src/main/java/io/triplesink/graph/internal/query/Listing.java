package io.triplesink.graph.internal.query;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.SideBySide;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.List;
import java.util.Spliterator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * One page of a lookup. Only a page that leaves the library gets a cursor.
 *
 * @param rest the reader, or null if nothing can match
 * @param keep waits for some further rows, and makes items of them
 */
record Listing<T>(
    List<T> items,
    Layout layout,
    Plan plan,
    @Nullable Rows rest,
    Function<Supplier<List<TableRow>>, List<T>> keep) {
  /** A page of long objects ends early, once it has about this many bytes. */
  static final long PAGE_BYTES = 16 << 20;

  private static final int FIRST_PAGE = 100;

  /** Each part holds a page, and a page of long objects takes several megabytes. */
  private static final int PARTS_AT_A_TIME = 4;

  static <T> Listing<T> none(Layout layout, Plan plan) {
    return new Listing<>(List.of(), layout, plan, null, rows -> List.of());
  }

  /** What to pass for the next page, or null after the last. */
  @Nullable String cursor(Keyspace keyspace) {
    Position position = position();
    return position == null ? null : Cursor.of(keyspace, plan, position).text();
  }

  /**
   * The items of a first page, and then all that follow. The first is a small lookup. Only when it
   * has been used up is the rest read, ahead of its use, in parts, and with further tries.
   */
  static <T> Stream<T> stream(Reader reader, IntFunction<Listing<T>> first) {
    return stream(reader, first, false);
  }

  /** The same for claims, of which those of one triple stay together. */
  static Stream<StoredClaim> claims(Reader reader, IntFunction<Listing<StoredClaim>> first) {
    return stream(reader, first, true);
  }

  private static <T> Stream<T> stream(Reader reader, IntFunction<Listing<T>> first, boolean whole) {
    Supplier<Spliterator<List<T>>> pages =
        () -> {
          Listing<T> page = first.apply(FIRST_PAGE);
          return Stream.concat(Stream.of(page.items()), page.following(reader, whole))
              .spliterator();
        };
    return StreamSupport.stream(pages, Spliterator.ORDERED, false).flatMap(List::stream);
  }

  private Stream<List<T>> following(Reader reader, boolean wholeTriples) {
    Position from = position();
    if (from == null) {
      return Stream.empty();
    }
    SideBySide rows =
        new SideBySide(
            plan.splitAtAnyPosition().stream().map(part -> reader.keyspace().scan(part, from)),
            PARTS_AT_A_TIME,
            (a, b) -> wholeTriples && layout.decode(a).triple().equals(layout.decode(b).triple()));
    Supplier<List<TableRow>> next =
        () -> {
          reader.checkStillRead(layout, plan);
          return rows.next();
        };
    return Stream.generate(rows::hasNext).takeWhile(more -> more).map(more -> keep.apply(next));
  }

  private @Nullable Position position() {
    return rest == null ? null : rest.position();
  }
}
