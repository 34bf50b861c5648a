package io.triplesink.graph.internal.api.change;

import io.triplesink.graph.model.Triple;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The edits of one write, each with its stamp. Stamps alone decide their order, so a repeated
 * change keeps only its highest.
 */
public final class ChangeSet {
  private final Map<TripleRow, Long> inserts = new LinkedHashMap<>();
  private final Map<TripleRow, Long> removals = new LinkedHashMap<>();
  private final Map<TripleRow, Long> erasures = new LinkedHashMap<>();
  private final Map<TripleRow, Long> byCells = new LinkedHashMap<>();
  private final Map<SourceName, Long> retractions = new LinkedHashMap<>();
  private int count;
  private long bytes;

  public void add(Change.Edit change, long stamp) {
    if (change instanceof Change.Insert insert) {
      insert(insert.row(), stamp);
    } else if (change instanceof Change.Removal removal) {
      withdraw(removal.row(), removal.before() ? stamp - 1 : stamp);
    } else if (change instanceof Change.Retraction retraction) {
      SourceName source = new SourceName(change.collection(), change.source());
      add(retractions, source, change.size(), retraction.before() ? stamp - 1 : stamp);
    }
  }

  private <K> void add(Map<K, Long> changes, K key, int size, long stamp) {
    changes.merge(key, stamp, Math::max);
    count++;
    bytes += size;
  }

  public void insert(TripleRow row, long stamp) {
    add(inserts, row, row.size(), stamp);
  }

  /** Removes just this claim, even if its source is the empty one. */
  public void remove(TripleRow row, long stamp) {
    add(removals, row, row.size(), stamp);
  }

  /** Removes a source's claim in every spelling, or with the empty source, every claim. */
  public void withdraw(TripleRow row, long stamp) {
    add(row.hasSource() ? removals : erasures, row, row.size(), stamp);
    byCells.merge(row, stamp, Math::max);
  }

  /** Forgets the inserts that one of these retractions would only take away again. */
  public void dropRetracted() {
    if (!retractions.isEmpty()) {
      inserts
          .entrySet()
          .removeIf(e -> e.getValue() <= retractions.getOrDefault(e.getKey().sourceName(), 0L));
    }
  }

  /** Makes each removal by cells reach the other cells that stand for its triple. */
  public void withdrawAliases(Function<Triple, List<Triple>> aliases) {
    Map.copyOf(byCells)
        .forEach(
            (row, stamp) -> {
              for (Triple alias : aliases.apply(row.triple())) {
                if (!alias.equals(row.triple())) {
                  withdraw(new TripleRow(row.collection(), alias, row.source()), stamp);
                }
              }
            });
  }

  /** The highest of some stamps in each group of their keys. */
  public static <K, G> Map<G, Long> highest(Map<K, Long> stamps, Function<K, G> group) {
    Map<G, Long> highest = new HashMap<>();
    stamps.forEach((key, stamp) -> highest.merge(group.apply(key), stamp, Math::max));
    return highest;
  }

  public Map<TripleRow, Long> inserts() {
    return inserts;
  }

  /** The single claims to remove. */
  public Map<TripleRow, Long> removals() {
    return removals;
  }

  /** The triples to remove whoever asserts them, each with the empty source. */
  public Map<TripleRow, Long> erasures() {
    return erasures;
  }

  /** The erasures, and those removals that are for every spelling of their claim. */
  public Map<TripleRow, Long> byCells() {
    return byCells;
  }

  public Map<SourceName, Long> retractions() {
    return retractions;
  }

  /** How many changes were added, repeats included. */
  public int count() {
    return count;
  }

  /** About how many bytes were added, repeats included. */
  public long bytes() {
    return bytes;
  }

  /** Turns inserts that have been erased into removals, which take what an earlier try wrote. */
  public void cancel(Map<TripleRow, Long> erased) {
    inserts.keySet().removeAll(erased.keySet());
    erased.forEach(this::remove);
  }
}
