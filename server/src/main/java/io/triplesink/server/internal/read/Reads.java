package io.triplesink.server.internal.read;

/** Counts the lookups that were begun, and the triples that they gave. */
public final class Reads {
  private long lookups;
  private long triples;

  public void addLookup() {
    lookups++;
  }

  public void addTriples(int count) {
    triples += count;
  }

  public long lookups() {
    return lookups;
  }

  public long triples() {
    return triples;
  }
}
