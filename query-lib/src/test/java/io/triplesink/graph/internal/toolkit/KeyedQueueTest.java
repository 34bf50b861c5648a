package io.triplesink.graph.internal.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class KeyedQueueTest {
  private final KeyedQueue queue = new KeyedQueue();
  private final Map<String, CompletableFuture<String>> sent = new LinkedHashMap<>();

  @Test
  void aRequestWaitsForThoseWithItsKeyAlone() {
    take("a", "a1");
    CompletableFuture<String> second = take("a", "a2");
    take("a", "a3");
    take("b", "b1");
    assertThat(sent).containsOnlyKeys("a1", "b1");

    sent.get("a1").complete("first");
    assertThat(sent).containsOnlyKeys("a1", "b1", "a2");

    sent.get("a2").complete("second");
    assertThat(second).isCompletedWithValue("second");
    assertThat(sent).containsKey("a3");
  }

  @Test
  void aFailureFailsThoseBehindItAndSparesLaterOnes() {
    take("a", "a1");
    CompletableFuture<String> behind = take("a", "a2");

    sent.get("a1").completeExceptionally(new IllegalStateException("down"));
    take("a", "a3");

    assertThat(behind).isCompletedExceptionally();
    assertThat(sent).containsOnlyKeys("a1", "a3");
  }

  private CompletableFuture<String> take(String key, String name) {
    return queue.run(key, () -> sent.computeIfAbsent(name, n -> new CompletableFuture<>()));
  }
}
