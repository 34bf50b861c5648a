package io.triplesink.graph.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The facts that bear on a question. Each list has the best first, and a score compares only with
 * the others of its list.
 *
 * @param entities those that the question names, and the caller's seeds, as far as any triple has
 *     them
 * @param sources the named ones that assert those triples
 * @param labels the {@code rdfs:label} of each IRI in the triples that has one
 */
public record Retrieval(
    List<Entity> entities, List<Fact> triples, List<Source> sources, Map<String, String> labels) {
  /** Copies the lists, and the labels in order of cell. */
  public Retrieval {
    entities = List.copyOf(entities);
    triples = List.copyOf(triples);
    sources = List.copyOf(sources);
    labels = Collections.unmodifiableMap(new TreeMap<>(labels));
  }

  /** Where the walk began. */
  public record Entity(String cell, double score) {}

  /** A triple, with up to ten of its named sources. */
  public record Fact(String s, String p, String o, List<String> sources, double score) {}

  /** A document or a named graph. */
  public record Source(String source, double score) {}
}
