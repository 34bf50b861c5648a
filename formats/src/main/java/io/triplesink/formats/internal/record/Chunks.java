package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.graph.change.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The batches of one record that each hold only a chunk of their file. Together they are the file's
 * next version, so it is retracted once. A record that is a lone chunk may have others before it,
 * which a retraction would undo.
 */
final class Chunks {
  private final Set<Entry> retractions = new HashSet<>();
  private int count;
  private String loneFile = "";

  /** Notes a chunk, and takes from its entries the retractions that an earlier chunk has made. */
  void add(String file, boolean listed, List<Entry> entries) {
    loneFile = ++count == 1 && !listed ? file : "";
    entries.removeIf(entry -> isRetraction(entry) && !retractions.add(entry));
  }

  /** Why the record, which has these entries, may not replace what it does. */
  Optional<String> problem(List<Entry> entries) {
    boolean undoes =
        entries.stream()
            .anyMatch(
                entry ->
                    entry.change() instanceof Change.Retraction it && it.source().equals(loneFile));
    return undoes
        ? Optional.of(
            ("the record is one chunk of %s, and would undo the others: to replace that file, send"
                    + " all of its chunks in one JSON array, or use --source and --replace")
                .formatted(Fault.list(List.of(loneFile))))
        : Optional.empty();
  }

  private static boolean isRetraction(Entry entry) {
    return entry.change() instanceof Change.Retraction;
  }
}
