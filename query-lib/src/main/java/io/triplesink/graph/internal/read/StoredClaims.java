package io.triplesink.graph.internal.read;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Patterns;
import io.triplesink.graph.internal.layout.Plan;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads the claims of given triples, in every spelling that a layout has them in. */
public record StoredClaims(Keyspace keyspace, Layout layout) {
  /** A claim by its source, and the cells that it reads as in this layout. */
  public TripleRow asRead(TripleRow claim) {
    return new TripleRow(claim.collection(), layout.aliases(claim.triple()).get(0), claim.source());
  }

  /** Those of some claims that are stored, each with its stamp, or with 0 if none is kept. */
  public Map<TripleRow, Long> stamps(Collection<TripleRow> claims) {
    return new KeyLookups(keyspace, List.of(layout)).stamps(layout.serving(Lookup.ALL), claims);
  }

  /** Passes on, in pages, what any source claims of these triples. */
  public void forEachPage(Collection<TripleRow> triples, Consumer<List<TripleRow>> action) {
    Set<TripleRow> sought =
        triples.stream().map(claim -> asRead(claim.withoutSource())).collect(toSet());
    keyspace.scan(
        Patterns.claimsOf(layout, sought),
        page ->
            action.accept(
                page.stream()
                    .map(layout::decode)
                    .filter(claim -> sought.contains(claim.withoutSource()))
                    .toList()));
  }

  /** The plan whose rows {@link #all} takes. */
  Plan plan(String collection, TriplePattern pattern) {
    return layout.coversClaims()
        ? layout.claims(collection, pattern)
        : layout.plan(collection, pattern);
  }

  /** The claims that were read, or all those of the triples that were. */
  List<TripleRow> all(List<TripleRow> read) {
    if (layout.coversClaims()) {
      return read;
    }
    Map<TripleRow, Set<String>> sources = new HashMap<>();
    forEachPage(
        read,
        page ->
            page.forEach(
                claim ->
                    sources
                        .computeIfAbsent(claim.withoutSource(), triple -> new LinkedHashSet<>())
                        .add(claim.source())));
    List<TripleRow> all = new ArrayList<>();
    for (TripleRow first : read) {
      sources
          .getOrDefault(asRead(first.withoutSource()), Set.of(first.source()))
          .forEach(source -> all.add(new TripleRow(first.collection(), first.triple(), source)));
    }
    return all;
  }

  /** The stored spellings of each of these claims, in one order, if a claim can have several. */
  public Function<TripleRow, List<TripleRow>> spellingsOf(Collection<TripleRow> claims) {
    if (layout.coversClaims()) {
      return claim -> List.of();
    }
    Map<TripleRow, List<TripleRow>> found = new HashMap<>();
    claims.forEach(claim -> found.put(asRead(claim), new ArrayList<>()));
    forEachPage(
        claims,
        page ->
            page.forEach(
                stored -> found.getOrDefault(stored.cellsOnly(), new ArrayList<>()).add(stored)));
    return claim -> found.getOrDefault(asRead(claim), List.of());
  }
}
