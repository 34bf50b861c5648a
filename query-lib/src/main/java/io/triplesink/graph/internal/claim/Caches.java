package io.triplesink.graph.internal.claim;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/** The store's caches. Each is bounded, and does its upkeep on its caller's thread. */
public final class Caches {
  private static final int ENTRY_BYTES = 250;

  private Caches() {}

  public static Caffeine<Object, Object> ofEntries(int most) {
    return Caffeine.newBuilder().maximumSize(most).executor(Runnable::run);
  }

  /** One of about so many MiB, given the length of each key's texts. */
  public static <K> Caffeine<K, Object> ofMebibytes(long most, ToIntFunction<K> length) {
    return ofValues(most, (K key, Object value) -> length.applyAsInt(key));
  }

  /** The same for entries whose values count too. */
  public static <K, V> Caffeine<K, V> ofValues(long most, ToIntBiFunction<K, V> length) {
    return Caffeine.newBuilder()
        .maximumWeight(most << 20)
        .executor(Runnable::run)
        .weigher((K key, V value) -> ENTRY_BYTES + length.applyAsInt(key, value));
  }
}
