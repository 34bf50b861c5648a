package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.testing.Database;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Stops an action before each of its requests in turn, each time in a new collection. */
public record Steps(String keyspace) {
  /** An interruption that throws is a crash: no later request goes out either. */
  public void atEach(
      BiConsumer<Store, String> action, Consumer<String> interruption, Consumer<String> check) {
    int step = 0;
    for (boolean reached = true; reached; step++) {
      String collection = Database.newName();
      AtomicInteger left = new AtomicInteger(step);
      AtomicBoolean crashed = new AtomicBoolean();
      CqlSession session =
          DB.watched(
              statement -> {
                // The state and the shards are also looked at in the background, at any time.
                if (Database.cqlOf(statement)
                    .matches(
                        ".*(system_schema|system_views|triplesink_state).*|SELECT.*sharded.*")) {
                  return;
                }
                if (left.getAndDecrement() == 0 || crashed.get()) {
                  crashed.set(true);
                  interruption.accept(collection);
                  crashed.set(false);
                }
              });
      try {
        action.accept(Database.store(session, keyspace), collection);
      } catch (CancellationException expected) {
        assertThat(crashed).isTrue();
      }
      reached = left.get() < 0;
      if (reached) {
        check.accept(collection);
      }
    }
    assertThat(step - 1).as("requests that were interrupted").isGreaterThanOrEqualTo(2);
  }

  public static void crash(String collection) {
    throw new CancellationException("crashed");
  }
}
