package io.triplesink.graph;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Holds a store's lookups against a list in memory. */
public final class Answers {
  private Answers() {}

  /** The rows in each table of triples, having seen that none is listed under a source. */
  public static List<Long> rowsWithoutSources(Verification found) {
    List<Long> counts = new ArrayList<>();
    found
        .rows()
        .forEach(
            (table, rows) -> {
              if (table.endsWith("_g")) {
                assertThat(rows).as(table).isZero();
              } else {
                counts.add(rows);
              }
            });
    return counts;
  }

  /** Holds all that the collection says of its sources against some claims. */
  public static void checkSources(Sources sources, Set<Claim> held, List<TriplePattern> patterns) {
    Set<String> names = held.stream().map(Claim::source).collect(toSet());
    for (TriplePattern pattern : patterns) {
      List<Claim> matches =
          held.stream().filter(c -> Patterns.of(c.triple()).contains(pattern)).toList();
      assertThat(sources.claims(pattern)).containsExactlyInAnyOrderElementsOf(matches);
      for (String name : names) {
        List<Triple> paged = new ArrayList<>();
        String cursor = null;
        do {
          Page page = sources.findPage(name, pattern, 3, cursor);
          paged.addAll(page.triples());
          cursor = page.cursor();
        } while (cursor != null);
        assertThat(paged)
            .as("%s of source '%s'", pattern.lookup(), name)
            .containsExactlyInAnyOrderElementsOf(
                matches.stream().filter(c -> c.source().equals(name)).map(Claim::triple).toList());
      }
    }
    names.remove("");
    assertThat(sources.names()).containsExactlyInAnyOrderElementsOf(names);
  }

  public static void check(
      Store store,
      String collection,
      TriplePattern pattern,
      Collection<Triple> held,
      int pageSize) {
    Set<Triple> matches =
        held.stream().filter(t -> Patterns.of(t).contains(pattern)).collect(toSet());
    List<Triple> paged = new ArrayList<>();
    String cursor = null;
    do {
      Page page = store.reader().page(collection, pattern, pageSize, cursor).join();
      assertThat(page.triples().size()).isLessThanOrEqualTo(pageSize);
      paged.addAll(page.triples());
      cursor = page.cursor();
    } while (cursor != null);
    assertThat(paged)
        .as("pages of %s in %s", pattern.lookup(), collection)
        .containsExactlyInAnyOrderElementsOf(matches);
    for (int limit : new int[] {3, 100_000}) {
      List<Triple> first = store.reader().first(collection, pattern, limit).join();
      assertThat(first)
          .hasSize(Math.min(limit, matches.size()))
          .doesNotHaveDuplicates()
          .allMatch(matches::contains);
    }
  }
}
