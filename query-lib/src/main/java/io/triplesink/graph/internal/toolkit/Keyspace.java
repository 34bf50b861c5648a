package io.triplesink.graph.internal.toolkit;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.LongRows;
import io.triplesink.graph.internal.toolkit.rows.Pages;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.SeenMarkers;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.SideBySide;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Room;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One keyspace's reader and sender, which all its engines share. */
public record Keyspace(
    Cql cql,
    String name,
    GraphListener listener,
    Sender sender,
    LongRows longRows,
    SeenMarkers seenMarkers) {
  private static final int SIDE_BY_SIDE = 16;

  public Keyspace(Cql cql, String name, GraphListener listener) {
    this(cql, name, listener, new Sender(cql, name, listener), new LongRows(), new SeenMarkers());
  }

  /** A table's name for CQL. */
  public String nameOf(Table table) {
    return table.in(name);
  }

  public Mutations mutations() {
    return new Mutations(cql, name);
  }

  /** Returns when all of them are durable. They may land in any order. */
  public void send(List<Mutation> mutations) {
    sender.send(mutations);
  }

  /** Deletes whole partitions at a stamp. */
  public void delete(List<Partition> partitions, long stamp) {
    send(partitions.stream().map(each -> mutations().deletion(each.select(), stamp)).toList());
  }

  /**
   * A plan's rows for a lookup, whose caller does not wait for a second try.
   *
   * @param limit the most that will be wanted
   * @param from where to start, or null if they may come in any order and no position is needed
   */
  public Rows lookUp(Plan plan, int limit, @Nullable Position from) {
    return new Rows(requests(false), plan, limit, from);
  }

  /** All of a plan's rows, with further tries after a failure. */
  public Rows scan(Plan plan) {
    return scan(plan, Position.START);
  }

  public Rows scan(Plan plan, Position from) {
    return new Rows(requests(true), plan, Integer.MAX_VALUE, from);
  }

  /**
   * Reads the parts of some plans side by side, and passes on their rows in pages that mix them.
   */
  public void scan(Stream<Plan> plans, Consumer<List<TableRow>> action) {
    Stream<Rows> parts = plans.flatMap(plan -> plan.splitAtAnyPosition().stream()).map(this::scan);
    new SideBySide(parts, SIDE_BY_SIDE, (a, b) -> false).forEachPage(action);
  }

  /** A plan's first few rows, in any order. */
  public CompletableFuture<List<TableRow>> first(Plan plan, int limit, boolean retries) {
    return new Rows(requests(retries), plan, limit, null).take(limit, Room.endless());
  }

  private Pages requests(boolean retries) {
    return new Pages(cql, name, longRows, seenMarkers, retries);
  }

  public boolean findsAny(Plan plan) {
    return !Futures.await(first(plan, 1, true)).isEmpty();
  }

  /** All of a plan's rows, a page at a time. */
  public Iterable<List<TableRow>> pages(Plan plan) {
    return scan(plan).pages(Integer.MAX_VALUE);
  }

  public CompletableFuture<Boolean> holdsRows(Table table) {
    return first(Plan.whole(table, Select.Extent.KEYS), 1, false)
        .thenApply(rows -> !rows.isEmpty());
  }
}
