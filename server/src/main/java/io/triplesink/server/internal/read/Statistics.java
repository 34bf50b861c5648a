package io.triplesink.server.internal.read;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;

/**
 * The sizes of the large patterns that queries have lately read. It is all that one query leaves to
 * the next. A size that is out of date can make a plan slower, and never changes a result.
 */
public final class Statistics {
  private static final int MOST_CHARACTERS = 2_000_000;
  private static final Duration KEPT = Duration.ofMinutes(10);

  private final Cache<Asked, Size> sizes =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_CHARACTERS)
          .<Asked, Size>weigher((asked, size) -> asked.weight())
          .expireAfterWrite(KEPT)
          .build();

  Size of(Asked asked) {
    return requireNonNullElse(sizes.getIfPresent(asked), Size.UNKNOWN);
  }

  /** A small pattern is not kept, since one lookup tells its size. */
  void note(Asked asked, Size seen) {
    if (seen.rows() < Matches.FIRST_PAGE) {
      sizes.invalidate(asked);
    } else if (seen.exact() || seen.rows() > of(asked).rows()) {
      sizes.put(asked, seen);
    }
  }
}
