package io.triplesink.graph.internal.engine.sharded;

import io.triplesink.graph.internal.claim.PackedTexts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a function gave for the texts that it has met lately. The claims of one write
 * repeat most of their cells, so most are worked on once. It is for one thread.
 */
final class RecentTexts<V> implements Function<String, V> {
  private record Known<V>(String text, V value) {}

  private static final int PLACES = 256;

  private final Function<String, V> function;
  private final List<@Nullable Known<V>> known = new ArrayList<>(Collections.nCopies(PLACES, null));

  RecentTexts(Function<String, V> function) {
    this.function = function;
  }

  @Override
  public V apply(String text) {
    int place = PackedTexts.roughHash(text) & (PLACES - 1);
    Known<V> found = known.get(place);
    if (found == null || !found.text().equals(text)) {
      found = new Known<>(text, function.apply(text));
      known.set(place, found);
    }
    return found.value();
  }
}
