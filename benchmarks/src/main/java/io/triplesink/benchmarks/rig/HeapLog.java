package io.triplesink.benchmarks.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A JVM's log of its collections, which says how much heap was in use after each. */
public record HeapLog(Path file) {
  private static final Pattern AFTER = Pattern.compile("M->(\\d+)M");

  private static final Pattern AFTER_FULL = Pattern.compile("Pause Full.*M->(\\d+)M");

  /** The megabytes in use after each collection so far. */
  public List<Integer> megabytes() {
    return megabytes(AFTER);
  }

  List<Integer> afterFullCollections() {
    return megabytes(AFTER_FULL);
  }

  private List<Integer> megabytes(Pattern after) {
    try {
      return after
          .matcher(Files.exists(file) ? Files.readString(file) : "")
          .results()
          .map(match -> Integer.parseInt(match.group(1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
