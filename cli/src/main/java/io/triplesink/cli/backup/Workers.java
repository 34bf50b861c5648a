package io.triplesink.cli.backup;

import static java.util.Objects.requireNonNull;

import io.triplesink.cli.terminal.Failure;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs some jobs, each on a thread. The first to fail stops the others. */
final class Workers {
  private Workers() {}

  static void run(List<Runnable> jobs) {
    ExecutorService pool = Executors.newFixedThreadPool(jobs.size());
    try {
      CompletionService<Boolean> done = new ExecutorCompletionService<>(pool);
      for (Runnable job : jobs) {
        var unused = done.submit(job, true);
      }
      for (int i = 0; i < jobs.size(); i++) {
        done.take().get();
      }
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure("interrupted", e);
    } finally {
      pool.shutdownNow();
    }
  }
}
