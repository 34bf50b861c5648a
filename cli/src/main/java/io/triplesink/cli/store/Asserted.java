package io.triplesink.cli.store;

import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A triple, and its claims if those were asked for, in order of source. */
record Asserted(Triple triple, List<Claim> claims) {
  /** Gathers the claims of each triple, which follow one another. */
  static Iterator<Asserted> of(Iterator<Claim> claims) {
    return new Iterator<>() {
      private @Nullable Claim ahead = claims.hasNext() ? claims.next() : null;

      @Override
      public boolean hasNext() {
        return ahead != null;
      }

      @Override
      public Asserted next() {
        if (ahead == null) {
          throw new NoSuchElementException();
        }
        Triple triple = ahead.triple();
        List<Claim> own = new ArrayList<>();
        while (ahead != null && ahead.triple().equals(triple)) {
          own.add(new Claim(triple, ahead.source(), ahead.properties()));
          ahead = claims.hasNext() ? claims.next() : null;
        }
        own.sort(Comparator.comparing(Claim::source));
        return new Asserted(triple, own);
      }
    };
  }

  /** The empty source may be among them. */
  List<String> sources() {
    return claims.stream().map(Claim::source).toList();
  }

  List<String> named() {
    return sources().stream().filter(source -> !source.isEmpty()).toList();
  }
}
