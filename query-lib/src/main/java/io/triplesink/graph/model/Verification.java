package io.triplesink.graph.model;

import java.util.List;
import java.util.Map;

/**
 * What a comparison of the tables found.
 *
 * @param rows the rows read from each table, before any repair; live writers make these unequal
 * @param differences how many triples still differ, by kind
 * @param examples the first hundred of those
 * @param unfinishedDeletions the collections whose deletion, or a retraction in which, is
 *     unfinished
 * @param differingLookups sample lookups that the legacy table and the four tables answer
 *     differently
 * @param repaired how many differing triples were mended
 */
public record Verification(
    Map<String, Long> rows,
    Map<Difference.Kind, Long> differences,
    List<Difference> examples,
    List<String> unfinishedDeletions,
    List<String> differingLookups,
    long repaired) {
  /** Whether the tables agreed when the verification ended. */
  public boolean isClean() {
    return differences.isEmpty() && unfinishedDeletions.isEmpty() && differingLookups.isEmpty();
  }
}
