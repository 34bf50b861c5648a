package io.triplesink.graph.internal.cql;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import io.triplesink.graph.internal.api.failure.Failures;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.TableRow;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads some selects one after another, by Cassandra's own paging. */
public final class Pager extends Rows {
  /** What is left of a range: all of it past a paging state, which may lie before it. */
  private record Pending(Range range, @Nullable ByteBuffer state) {}

  private final Cql cql;
  private final Names names;
  private final List<Select> parts;
  private final int limit;
  private final boolean scan;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private Position position;
  private int bytes;

  /**
   * A pager at a position.
   *
   * @param limit the most rows that will be wanted
   * @param scan whether to try again after a failure, which a lookup's caller does not wait for
   */
  public Pager(Cql cql, Names names, List<Select> parts, int limit, Position from, boolean scan) {
    this.cql = cql;
    this.names = names;
    this.parts = parts;
    this.limit = limit;
    this.position = from;
    this.scan = scan;
  }

  @Override
  public @Nullable Position position() {
    return position.part() >= 0 && position.part() < parts.size() ? position : null;
  }

  @Override
  boolean canPause() {
    return false;
  }

  @Override
  long bytes() {
    return bytes;
  }

  @Override
  CompletableFuture<List<TableRow>> next(int size) {
    Select select = parts.get(position.part());
    TokenMap ring = select.spansRing() ? murmur3Ring() : null;
    boolean byToken = ring != null;
    if (pending.isEmpty()) {
      Pending whole =
          new Pending(
              Range.of(select, byToken), position.state().hasRemaining() ? position.state() : null);
      boolean sliced = byToken && (whole.state() == null ? scan : position.token() != null);
      pending.addAll(sliced ? split(select, whole) : List.of(whole));
    }
    Pending first = pending.remove();
    Query query = new Query(names, first.range(), limit, byToken);
    Predicate<RuntimeException> tooMuch =
        failure ->
            Failures.isTooManyTombstones(failure)
                || (scan && first.range().isWide() && Failures.isTimeout(failure));
    Supplier<CompletableFuture<AsyncResultSet>> request =
        () ->
            query
                .bind(cql)
                .thenCompose(
                    bound -> cql.sendOnce(bound.setPageSize(size).setPagingState(first.state())));
    return (scan ? cql.retrying(request, tooMuch) : request.get())
        .thenApply(page -> rowsOf(query, page, first.range(), ring))
        .exceptionally(
            thrown -> {
              RuntimeException failure = Failures.explain(thrown);
              List<Pending> pieces = tooMuch.test(failure) ? split(select, first) : List.of();
              if (pieces.isEmpty()) {
                throw failure;
              }
              for (int i = pieces.size() - 1; i >= 0; i--) {
                pending.addFirst(pieces.get(i));
              }
              return List.of();
            });
  }

  private @Nullable TokenMap murmur3Ring() {
    return cql.session()
        .getMetadata()
        .getTokenMap()
        .filter(ring -> ring.getPartitionerName().endsWith("Murmur3Partitioner"))
        .orElse(null);
  }

  /** A paging state overrides a range's first token, so it may only stay with its own partition. */
  private List<Pending> split(Select select, Pending whole) {
    Range range = whole.range();
    Long token = position.token();
    if (whole.state() == null || !range.spansPartitions()) {
      return range.pieces().get().stream().map(piece -> new Pending(piece, whole.state())).toList();
    }
    if (token == null) {
      // Where the state lies is unknown. A scan that was resumed can bear to read rows twice.
      return scan ? List.of(new Pending(range, null)) : List.of();
    }
    Pending own = new Pending(Range.tokens(select, token, token), whole.state());
    return token >= range.lastToken()
        ? List.of(own)
        : List.of(own, new Pending(Range.tokens(select, token + 1, range.lastToken()), null));
  }

  private List<TableRow> rowsOf(
      Query query, AsyncResultSet page, Range range, @Nullable TokenMap ring) {
    List<TableRow> rows = new ArrayList<>(page.remaining());
    Row last = null;
    for (Row row : page.currentPage()) {
      rows.add(query.row(row));
      last = row;
    }
    ByteBuffer state = page.getExecutionInfo().getPagingState();
    if (state != null) {
      Long token = position.token();
      if (last != null) {
        token = ring == null ? null : query.token(last, ring);
      }
      pending.addFirst(new Pending(range, state));
      position = new Position(position.part(), state, token);
    } else if (pending.isEmpty()) {
      position = Position.startOf(position.part() + 1);
    }
    bytes = page.getExecutionInfo().getResponseSizeInBytes();
    return rows;
  }
}
