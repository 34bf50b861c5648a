package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Triple;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Threads that each make one lookup after another, and time them. */
final class Clients implements AutoCloseable {
  /** The milliseconds of each lookup, and how many of those ended in a failure. */
  record Timings(List<Double> millis, int failures) {}

  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Looks up the keys in order, and begins none once the time is up. */
  Timings run(
      int clients,
      List<StoredTriple> keys,
      Duration limit,
      Function<StoredTriple, List<Triple>> reader) {
    Queue<StoredTriple> waiting = new ConcurrentLinkedQueue<>(keys);
    Queue<Double> millis = new ConcurrentLinkedQueue<>();
    AtomicInteger failures = new AtomicInteger();
    long end = System.nanoTime() + limit.toNanos();
    Runnable client =
        () -> {
          for (StoredTriple key = waiting.poll(); key != null; key = waiting.poll()) {
            long start = System.nanoTime();
            try {
              if (reader.apply(key).isEmpty()) {
                throw new IllegalStateException("a lookup found nothing for " + key);
              }
            } catch (GraphException timedOut) {
              failures.incrementAndGet();
            }
            long now = System.nanoTime();
            millis.add((now - start) / 1e6);
            if (now - end > 0) {
              return;
            }
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(client, threads))
        .limit(clients)
        .toList()
        .forEach(CompletableFuture::join);
    return new Timings(List.copyOf(millis), failures.get());
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
