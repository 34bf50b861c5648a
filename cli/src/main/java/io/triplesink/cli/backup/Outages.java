package io.triplesink.cli.backup;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.failure.Retries;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Tries a read for as long as Cassandra is away, and says so once for each outage. */
final class Outages {
  private final AtomicBoolean told = new AtomicBoolean();
  private final Retries retries = new Retries(Integer.MAX_VALUE, any -> true, this::tell);

  <T> T waitOut(Supplier<T> read) {
    return retries.call(read);
  }

  /** Notes that Cassandra has answered. */
  void end() {
    told.set(false);
  }

  private void tell(RuntimeException failure) {
    if (!told.getAndSet(true)) {
      Terminal.say(
          "Waiting for Cassandra: %s. The export goes on when it answers.", failure.getMessage());
    }
  }
}
