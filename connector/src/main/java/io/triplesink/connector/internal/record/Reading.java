package io.triplesink.connector.internal.record;

import io.triplesink.graph.change.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a record asks for.
 *
 * @param changes its good changes, which all take the record's one stamp
 * @param problem why it is a bad record, wholly or in part, or null
 * @param fromFuture whether it was refused for its date, which must then not move the clock
 * @param given what its headers say of its stamp, or null
 */
public record Reading(
    List<Routed> changes,
    @Nullable String problem,
    boolean fromFuture,
    @Nullable GivenStamp given) {
  /** A change, and the keyspace that it is for. */
  public record Routed(String keyspace, Change change) {}

  /** A deletion is always its record's only change. */
  public boolean deletesCollection() {
    return changes.size() == 1 && changes.get(0).change() instanceof Change.Deletion;
  }

  /** Whether it removes, retracts or deletes anything. */
  public boolean takesAway() {
    for (Routed routed : changes) {
      if (!(routed.change() instanceof Change.Insert)) {
        return true;
      }
    }
    return false;
  }

  public boolean isPartlyBad() {
    return problem != null && !changes.isEmpty();
  }

  public long bytes() {
    long bytes = 0;
    for (Routed routed : changes) {
      bytes +=
          routed.change() instanceof Change.Edit edit
              ? edit.size()
              : routed.change().collection().length();
    }
    return bytes;
  }
}
