package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import java.util.List;

/** Which layouts a keyspace uses, and for what. It is decoded once, from all that is stored. */
public sealed interface Stage {
  /** The layout that it has, or is moving to. */
  Layout layout();

  /**
   * The layouts that are kept current, and that should agree. The one that lookups go to is last.
   */
  default List<Layout> inUse() {
    return List.of(layout());
  }

  default Layout serving() {
    return inUse().get(inUse().size() - 1);
  }

  /** Whether a new triple's source would be kept. */
  default boolean holdsSources() {
    return inUse().stream().allMatch(SourcedLayout.class::isInstance);
  }

  /** The same for a new claim's properties. */
  default boolean holdsProperties() {
    return inUse().stream().allMatch(Layout::holdsProperties);
  }

  /** Whether it uses only what {@code write.mode} and {@code cassandra.use.legacy} can name. */
  default boolean isPlain() {
    return inUse().stream().allMatch(PlainLayout.class::isInstance);
  }

  /** One layout. */
  record Settled(Layout layout) implements Stage {}

  /**
   * Both layouts are written.
   *
   * @param lateUntil the highest stamp that the old one may have held when the migration began
   */
  record Moving(Layout from, Layout layout, boolean cutOver, long lateUntil) implements Stage {
    @Override
    public List<Layout> inUse() {
      return cutOver ? List.of(from, layout) : List.of(layout, from);
    }
  }

  /** The old layout is written no more, but is still there to copy from. */
  record Finishing(Layout from, Layout layout, long lateUntil) implements Stage {}
}
