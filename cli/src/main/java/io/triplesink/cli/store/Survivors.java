package io.triplesink.cli.store;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Counts the triples of a source that will outlast its retraction, by the reason. */
final class Survivors {
  private static final int AT_A_TIME = 200;
  private static final int CHARACTERS_AT_A_TIME = 4 << 20;

  private final KnowledgeGraph graph;
  private final String collection;
  private final String source;
  private final List<Triple> waiting = new ArrayList<>();
  private long characters;
  private long shared;
  private long unsourced;

  Survivors(KnowledgeGraph graph, String collection, String source) {
    this.graph = graph;
    this.collection = collection;
    this.source = source;
  }

  /** Takes one of the source's triples. */
  void add(Triple triple) {
    waiting.add(triple);
    characters += triple.o().length();
    if (waiting.size() == AT_A_TIME || characters >= CHARACTERS_AT_A_TIME) {
      flush();
    }
  }

  /** Counts the triples that have been taken. */
  void flush() {
    Map<Triple, Boolean> named = new HashMap<>();
    graph
        .changes()
        .forEachClaim(
            collection,
            waiting,
            claim -> {
              if (!claim.source().equals(source)) {
                named.merge(claim.triple(), !claim.source().isEmpty(), Boolean::logicalOr);
              }
            });
    shared += Collections.frequency(named.values(), true);
    unsourced += Collections.frequency(named.values(), false);
    waiting.clear();
    characters = 0;
  }

  @Override
  public String toString() {
    List<String> reasons = new ArrayList<>();
    if (shared > 0) {
      reasons.add(String.format(Locale.ROOT, "%,d that another source asserts", shared));
    }
    if (unsourced > 0) {
      reasons.add(
          String.format(
              Locale.ROOT,
              "%,d that %s a claim with no source, which delete --unsourced removes",
              unsourced,
              unsourced == 1 ? "has" : "have"));
    }
    long all = shared + unsourced;
    return all == 0
        ? "none remains"
        : String.format(
            Locale.ROOT,
            "%,d remain%s: %s",
            all,
            all == 1 ? "s" : "",
            String.join(", and ", reasons));
  }
}
