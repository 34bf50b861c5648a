package io.triplesink.graph.internal.keyspace;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.cql.Names;
import io.triplesink.graph.internal.read.LongRows;
import io.triplesink.graph.internal.read.Pages;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Position;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.internal.read.Rows;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.internal.write.Mutations;
import io.triplesink.graph.internal.write.Sender;
import io.triplesink.graph.model.GraphListener;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One keyspace's reader and sender, which all its engines share. */
public final class Keyspace {
  private final Cql cql;
  private final Names names;
  private final GraphListener listener;
  private final Sender sender;
  private final LongRows longRows = new LongRows(plan -> first(plan, 1, false));

  public Keyspace(Cql cql, String name, GraphListener listener) {
    this.cql = cql;
    this.names = new Names(name);
    this.listener = listener;
    this.sender = new Sender(cql, name, listener);
  }

  public Cql cql() {
    return cql;
  }

  public String name() {
    return names.keyspace();
  }

  public Names names() {
    return names;
  }

  public GraphListener listener() {
    return listener;
  }

  public Mutations mutations() {
    return new Mutations(cql, names);
  }

  /** Returns when all of them are durable. They may land in any order. */
  public void send(List<Mutation> mutations) {
    sender.send(mutations);
  }

  /**
   * Sends each list so that all of it lands or none does, or if it is too large for that, in order.
   */
  public void sendAtomically(List<List<Mutation>> lists) {
    sender.sendAtomically(lists);
  }

  public LongRows longRows() {
    return longRows;
  }

  /**
   * A plan's rows for a lookup, whose caller does not wait for a second try.
   *
   * @param limit the most that will be wanted
   * @param from where to start, or null if they may come in any order and no position is needed
   */
  public Rows lookUp(Plan plan, int limit, @Nullable Position from) {
    return new Rows(pages(false), plan, limit, from);
  }

  /** All of a plan's rows, with further tries after a failure. */
  public Rows scan(Plan plan) {
    return scan(plan, Position.START);
  }

  public Rows scan(Plan plan, Position from) {
    return new Rows(pages(true), plan, Integer.MAX_VALUE, from);
  }

  /** Reads many plans side by side, and passes on their rows in pages that mix them. */
  public void scan(Stream<Plan> plans, Consumer<List<TableRow>> action) {
    Rows.forEachPage(plans.map(this::scan), action);
  }

  /** A plan's first few rows, in any order. */
  public CompletableFuture<List<TableRow>> first(Plan plan, int limit, boolean retries) {
    return new Rows(pages(retries), plan, limit, null).take(limit, Room.endless());
  }

  private Pages pages(boolean retries) {
    return new Pages(cql, names, longRows, retries);
  }

  public boolean findsAny(Plan plan) {
    return !Futures.await(first(plan, 1, true)).isEmpty();
  }

  public CompletableFuture<Boolean> holdsRows(Table table) {
    Plan any = Plan.of(new Select(table, Map.of()).reading(Select.Extent.KEYS));
    return first(any, 1, false).thenApply(rows -> !rows.isEmpty());
  }
}
