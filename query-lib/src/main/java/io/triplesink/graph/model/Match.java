package io.triplesink.graph.model;

/**
 * What a search found.
 *
 * @param cell the entity, as lookups take it
 * @param label the name that has the words: a label, a phrase's text, or an IRI's local name
 * @param score 1 for a name of just those words, over a half for one that has them whole, and less
 *     for one that only has words which start so
 * @param predicate whether any triple has the cell as its predicate
 */
public record Match(String cell, String label, double score, boolean predicate) {}
