package io.triplesink.graph.internal.query.search;

import com.github.benmanes.caffeine.cache.Cache;
import io.triplesink.graph.internal.claim.Caches;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Remembers for a minute the first names of the words that many names have. Most questions have
 * some of those words, which say the least and cost the most to read.
 */
public final class CommonWords {
  private static final int FEWEST_NAMES = 48;

  private final Cache<List<String>, Postings.Slice> slices =
      Caches.ofValues(4, (List<String> key, Postings.Slice slice) -> letters(slice))
          .expireAfterWrite(Duration.ofMinutes(1))
          .build();

  Optional<Postings.Slice> get(String collection, String word) {
    return Optional.ofNullable(slices.getIfPresent(List.of(collection, word)));
  }

  /** Remembers a word's names if it is common, and tells whether it is. */
  boolean offer(String collection, String word, Postings.Slice slice) {
    boolean isCommon = slice.postings().size() >= FEWEST_NAMES;
    if (isCommon) {
      slices.put(List.of(collection, word), slice);
    }
    return isCommon;
  }

  private static int letters(Postings.Slice slice) {
    return slice.postings().stream()
        .mapToInt(
            each ->
                each.term().length() + each.name().cell().length() + each.name().object().length())
        .sum();
  }
}
