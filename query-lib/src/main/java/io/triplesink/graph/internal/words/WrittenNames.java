package io.triplesink.graph.internal.words;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Objects;

/**
 * The names that were lately written at a word fence. Writing one again there would change nothing.
 */
public final class WrittenNames {
  private static final int BYTES = 16 << 20;
  private static final int ENTRY_BYTES = 250;

  /**
   * They expire, since a keyspace may be dropped and made again, and its fences then start over.
   */
  private final Cache<Name, Long> fences =
      Caffeine.newBuilder()
          .maximumWeight(BYTES)
          .<Name, Long>weigher(
              (name, fence) -> ENTRY_BYTES + name.cell().length() + name.object().length())
          .expireAfterWrite(Duration.ofSeconds(10))
          .executor(Runnable::run)
          .build();

  boolean has(Name name, WordFence fence) {
    return Objects.equals(fences.getIfPresent(name), fence.raised());
  }

  void add(Name name, WordFence fence) {
    fences.put(name, fence.raised());
  }

  public void forget() {
    fences.invalidateAll();
  }
}
