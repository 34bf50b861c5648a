package io.triplesink.graph.failure;

import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A few tasks that run while their one caller goes on. The first to fail fails the next call. */
public final class Tasks implements AutoCloseable {
  private final int most;
  private final ExecutorService threads;
  private final CompletionService<Boolean> done;
  private int running;

  public Tasks(int most) {
    this.most = most;
    this.threads = Executors.newFixedThreadPool(most);
    this.done = new ExecutorCompletionService<>(threads);
  }

  /** Starts a task, once there is room for it. */
  public void start(Runnable task) {
    awaitAllBut(most - 1);
    var unused = done.submit(task, true);
    running++;
  }

  public void awaitAll() {
    awaitAllBut(0);
  }

  private void awaitAllBut(int left) {
    while (running > left) {
      running--;
      Futures.await(Futures.interruptibly(done::take));
    }
  }

  /** Interrupts those that are left. */
  @Override
  public void close() {
    threads.shutdownNow();
  }
}
