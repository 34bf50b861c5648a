package io.triplesink.benchmarks.rig;

import java.nio.file.Path;
import java.time.Duration;

/** A program whose work is timed. */
public interface Client {
  /** The CPU time that it has used so far. */
  Duration cpu();

  /** The time that it has spent on compiling, unless it starts cold in every run. */
  default Duration compiling() {
    return Duration.ZERO;
  }

  HeapLog heap();

  /** Runs the work with the flight recorder on. */
  void record(Path file, Runnable work);
}
