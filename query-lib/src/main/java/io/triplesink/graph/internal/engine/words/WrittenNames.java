package io.triplesink.graph.internal.engine.words;

import com.github.benmanes.caffeine.cache.Cache;
import io.triplesink.graph.internal.claim.Caches;
import java.time.Duration;
import java.util.Objects;

/**
 * The names that were lately written at a word fence. Writing one again there would change nothing.
 */
public final class WrittenNames {
  /**
   * They expire, since a keyspace may be dropped and made again, and its fences then start over.
   */
  private final Cache<Name, Long> fences =
      Caches.<Name>ofMebibytes(16, name -> name.cell().length() + name.object().length())
          .expireAfterWrite(Duration.ofSeconds(10))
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
