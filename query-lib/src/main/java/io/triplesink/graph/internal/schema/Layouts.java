package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.engine.sharded.ShardedLayout;
import io.triplesink.graph.internal.engine.trustgraph.TrustGraphLayout;
import io.triplesink.graph.settings.LayoutKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The layouts that are known, by the names that are stored.
 *
 * @param kinds each gives the layout of a name, or the one whose first table has that name
 */
public record Layouts(List<Function<String, Optional<Layout>>> kinds) {
  /**
   * The two that other programs made, and that a keyspace is read as until something else is
   * recorded.
   */
  public static final List<Layout> UNRECORDED = List.of(PlainLayout.FOUR_TABLE, PlainLayout.LEGACY);

  public static final Layouts DEFAULT =
      new Layouts(
          List.of(
              name -> UNRECORDED.stream().filter(layout -> layout.name().equals(name)).findFirst(),
              ShardedLayout::named,
              TrustGraphLayout::named));

  /** The layout that settings ask for. */
  public static Layout of(LayoutKind kind, int shards) {
    return kind == LayoutKind.SHARDED
        ? ShardedLayout.of(shards)
        : DEFAULT.named(kind.word()).orElseThrow();
  }

  public Optional<Layout> named(String name) {
    return kinds.stream().flatMap(kind -> kind.apply(name).stream()).findFirst();
  }
}
