package io.triplesink.graph.internal.store;

import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.failure.Futures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A few writes that run while their caller gathers the next. It is for one thread. */
public final class RunningWrites implements AutoCloseable {
  private final ExecutorService threads =
      Executors.newFixedThreadPool(ChangeWriter.CONCURRENT_WRITES);
  private final Deque<Future<?>> running = new ArrayDeque<>();

  /** Starts a write, once there is room for it. */
  public void start(Runnable write) {
    if (running.size() == ChangeWriter.CONCURRENT_WRITES) {
      Futures.await(running.remove());
    }
    running.add(threads.submit(write));
  }

  public void awaitAll() {
    while (!running.isEmpty()) {
      Futures.await(running.remove());
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
