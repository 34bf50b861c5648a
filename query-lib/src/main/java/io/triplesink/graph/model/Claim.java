package io.triplesink.graph.model;

/**
 * A triple as one source asserts it.
 *
 * @param triple the triple
 * @param source a document or a named graph, or empty if no one was named
 * @param properties what the source says of it
 */
public record Claim(Triple triple, String source, ClaimProperties properties) {
  /** One with no properties. */
  public Claim(Triple triple, String source) {
    this(triple, source, ClaimProperties.NONE);
  }
}
