package io.triplesink.connector.internal.outage;

import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.change.Checkpoint;
import io.triplesink.graph.change.Checkpoints;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Checkpoints whose every call waits out any outage. */
public record PatientCheckpoints(Checkpoints rows) implements Checkpoints {
  public static BiFunction<String, Integer, Checkpoints> of(ChangeWriter store) {
    return (name, partition) -> new PatientCheckpoints(store.checkpoints(name, partition));
  }

  @Override
  public Optional<Checkpoint> atOrBefore(long offset) {
    return Outages.waitOut(() -> rows.atOrBefore(offset));
  }

  @Override
  public List<Checkpoint> after(long offset) {
    return Outages.waitOut(() -> rows.after(offset));
  }

  @Override
  public void save(Checkpoint checkpoint) {
    Outages.waitOut(() -> rows.save(checkpoint));
  }

  @Override
  public void dropAfter(long offset) {
    Outages.waitOut(() -> rows.dropAfter(offset));
  }
}
