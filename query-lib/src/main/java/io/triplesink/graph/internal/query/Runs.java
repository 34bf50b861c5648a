package io.triplesink.graph.internal.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Takes the items of some streams a few at a time. Java's own flatMap would read all of a stream
 * for an iterator.
 */
final class Runs<T> {
  private static final int MOST = 100;
  private static final long MOST_LETTERS = 1 << 20;

  private final Iterator<Stream<T>> parts;
  private final ToIntFunction<T> letters;
  private Iterator<T> part = Collections.emptyIterator();

  Runs(Iterator<Stream<T>> parts, ToIntFunction<T> letters) {
    this.parts = parts;
    this.letters = letters;
  }

  /** The next few, or none at the end. */
  List<T> next() {
    List<T> run = new ArrayList<>();
    for (long held = 0; run.size() < MOST && held < MOST_LETTERS && hasNext(); ) {
      T item = part.next();
      held += letters.applyAsInt(item);
      run.add(item);
    }
    return run;
  }

  private boolean hasNext() {
    while (!part.hasNext() && parts.hasNext()) {
      part = parts.next().iterator();
    }
    return part.hasNext();
  }
}
