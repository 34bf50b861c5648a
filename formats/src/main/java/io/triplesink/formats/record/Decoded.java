package io.triplesink.formats.record;

import static java.util.stream.Collectors.joining;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.text.Printable;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a record that parsed holds.
 *
 * @param entries the good changes, in the record's order. A replacement is a retraction before its
 *     inserts, and has none if any triple of the record is bad.
 * @param problems a message for each of the first {@value Limits#PROBLEMS} bad triples, then "and N
 *     more"
 * @param warnings what the rules of its format left out, each in a line
 * @param badTriples how many triples are bad
 * @param mergedQuads how many of the entries lost the name of their graph
 * @param skippedQuads how many triples were left out for being in a named graph
 * @param leftOut the first fields that would be properties, if their keyspace kept any
 */
public record Decoded(
    List<Entry> entries,
    List<String> problems,
    List<String> warnings,
    int badTriples,
    int mergedQuads,
    int skippedQuads,
    List<String> leftOut) {
  /** Tells a user of some of those fields. */
  public static String leftOut(Collection<String> fields) {
    return "the layout keeps no properties, so these fields are left out: "
        + fields.stream().map(Printable::quoted).collect(joining(", "))
        + ". The sharded layout keeps them, and fields.properties=none (--field properties=none) says that they are not wanted";
  }

  /** A change, and its tenant: the field {@code user} or {@code metadata.user}, not validated. */
  public record Entry(@Nullable String tenant, Change change) {}
}
