package io.triplesink.graph.change;

import java.util.List;
import java.util.Optional;

/**
 * The checkpoints under one name and partition. They last for 90 days. Each method but the last
 * waits out any outage.
 */
public interface Checkpoints {
  /** The most that one read gives. */
  int PAGE = 1000;

  Optional<Checkpoint> at(long offset);

  Optional<Checkpoint> atOrBefore(long offset);

  /** The next {@link #PAGE}, in order. */
  List<Checkpoint> after(long offset);

  void save(Checkpoint checkpoint);

  void dropAfter(long offset);

  /** {@link #after} for a reader, which creates nothing. */
  List<Checkpoint> afterIfAny(long offset);
}
