package io.triplesink.graph.change;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Cuts a run of changes into writes of {@code batch.size} changes or {@code batch.bytes}.
 *
 * @param <T> a change, or some that belong together
 */
public final class Batcher<T> {
  private final long mostChanges;
  private final long mostBytes;
  private final Consumer<List<T>> write;
  private List<T> gathered = new ArrayList<>();
  private long changes;
  private long bytes;

  public Batcher(long mostChanges, long mostBytes, Consumer<List<T>> write) {
    this.mostChanges = mostChanges;
    this.mostBytes = mostBytes;
    this.write = write;
  }

  /** Adds an item of some changes and bytes, and hands the write over if that fills it. */
  public void add(T item, int itsChanges, long itsBytes) {
    gathered.add(item);
    changes += itsChanges;
    bytes += itsBytes;
    if (changes >= mostChanges || bytes >= mostBytes) {
      flush();
    }
  }

  /** Hands over what is gathered, if anything is. */
  public void flush() {
    if (!gathered.isEmpty()) {
      List<T> full = gathered;
      gathered = new ArrayList<>();
      changes = 0;
      bytes = 0;
      write.accept(full);
    }
  }
}
