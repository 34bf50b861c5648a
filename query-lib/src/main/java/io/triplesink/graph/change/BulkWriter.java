package io.triplesink.graph.change;

import java.util.List;
import java.util.Map;

/**
 * Writes a stream of changes that have no stamps, while the caller reads on. It is for one thread.
 * Nothing is sure to be stored until {@link #flush} returns.
 */
public interface BulkWriter extends AutoCloseable {
  /**
   * Adds the changes of one record, which share a stamp above all that their collections hold. If
   * one is refused, none is added.
   */
  void add(List<? extends Change.Edit> changes);

  /**
   * Begins to replace a source, unless it has. All of its changes get one stamp from now on, so
   * that of two replacements at a time the later one is left whole.
   */
  void replace(String collection, String source);

  /**
   * Stores all that was added, then takes away what the replaced sources had before. It tells of
   * each whether it stands, as it does unless a later version or retraction has overtaken it.
   */
  Map<Change.Retraction, Boolean> finishReplacing();

  /** Returns when everything added so far is durable. */
  void flush();

  /** Drops what was not yet flushed. Some of that may be stored, in some of the tables. */
  @Override
  void close();
}
