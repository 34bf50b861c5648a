package io.triplesink.graph.internal.toolkit.rows;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.model.Room;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of several plans, one plan after another. It has positions only if they have markers.
 */
public final class InTurn implements RowReader {
  private final List<Plan> plans;
  private final BiFunction<Plan, Position, Rows> open;
  private int part;
  private @Nullable Rows current;

  public InTurn(List<Plan> plans, BiFunction<Plan, Position, Rows> open, Position from) {
    this.plans = plans;
    this.open = open;
    this.part = from.part();
    this.current =
        part >= 0 && part < plans.size()
            ? open.apply(plans.get(part), new Position(0, from.state(), null))
            : null;
  }

  /** It also gives fewer at the end of each plan. */
  @Override
  public CompletableFuture<List<TableRow>> take(int count, Room room, Predicate<TableRow> filter) {
    Rows rows = current;
    if (rows == null) {
      return completedFuture(List.of());
    }
    return rows.take(count, room, filter)
        .thenApply(
            page -> {
              if (rows.isDone()) {
                current =
                    ++part < plans.size() ? open.apply(plans.get(part), Position.START) : null;
              }
              return page;
            });
  }

  @Override
  public boolean isDone() {
    return current == null;
  }

  @Override
  public @Nullable Position position() {
    Position within = current == null ? null : current.position();
    return within == null ? null : new Position(part, within.state(), null);
  }
}
