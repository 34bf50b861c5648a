package io.triplesink.server.internal.http;

import io.triplesink.graph.failure.Failures;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;

/** The threads for one kind of request, so that it cannot starve another, and its time limit. */
public final class RequestPool implements AutoCloseable {
  /** Jena follows a path with a frame for each step. Only the part that is used takes memory. */
  public static final int STACK_MIB = 64;

  private final ExecutorService threads;
  private final Duration time;
  private final String advice;

  /** {@code advice} is for a request that meets the time limit. */
  public RequestPool(String name, int running, int waiting, Duration time, String advice) {
    this.advice = advice;
    this.time = time;
    this.threads =
        new ThreadPoolExecutor(
            running,
            running,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(waiting),
            task -> {
              Thread thread = new Thread(null, task, name, (long) STACK_MIB << 20);
              thread.setDaemon(true);
              return thread;
            });
  }

  /** Waits for the work, and interrupts it at the time limit. */
  Reply run(Callable<Reply> work) {
    Future<Reply> reply = submit(work);
    try {
      return reply.get(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new Refusal(
          HttpStatus.GATEWAY_TIMEOUT_504,
          "stopped at the time limit of " + time.toSeconds() + " s: " + advice);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, "the server is stopping");
    } catch (ExecutionException e) {
      throw Failures.explain(e);
    } finally {
      reply.cancel(true);
    }
  }

  private Future<Reply> submit(Callable<Reply> work) {
    try {
      return threads.submit(work);
    } catch (RejectedExecutionException e) {
      throw new Refusal(HttpStatus.TOO_MANY_REQUESTS_429, "the server is busy: try again later");
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
