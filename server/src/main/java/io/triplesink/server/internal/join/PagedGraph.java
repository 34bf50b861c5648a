package io.triplesink.server.internal.join;

import io.triplesink.formats.Cells;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.server.internal.limit.Budget;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.WrappedIterator;
import org.jspecify.annotations.Nullable;

/**
 * A collection or one of its sources as one query, on one thread, reads it. The first pages of
 * recent lookups are kept, so a lookup can be started before Jena asks for it.
 */
final class PagedGraph extends GraphBase {
  private static final int FIRST_PAGE = 100;
  private static final int LATER_PAGE = 1000;
  private static final int PAGES_KEPT = 1024;

  /** The lookups of a graph. */
  private interface Lookups {
    Future<Page> first(TriplePattern cells);

    /** All that follows the first page. */
    Iterator<io.triplesink.graph.model.Triple> after(TriplePattern cells, String cursor);
  }

  private final Lookups lookups;
  private final Map<TriplePattern, Future<Page>> firstPages = new LinkedHashMap<>(16, .75f, true);

  private PagedGraph(Lookups lookups) {
    this.lookups = lookups;
  }

  static PagedGraph of(KnowledgeGraph graph, String collection) {
    return new PagedGraph(
        new Lookups() {
          @Override
          public Future<Page> first(TriplePattern cells) {
            return graph.findPageAsync(collection, cells, FIRST_PAGE, null);
          }

          @Override
          public Iterator<io.triplesink.graph.model.Triple> after(
              TriplePattern cells, String cursor) {
            return graph.findAfter(collection, cells, cursor).iterator();
          }
        });
  }

  static PagedGraph of(Sources sources, String source) {
    return new PagedGraph(
        new Lookups() {
          @Override
          public Future<Page> first(TriplePattern cells) {
            return CompletableFuture.completedFuture(
                sources.findPage(source, cells, FIRST_PAGE, null));
          }

          @Override
          public Iterator<io.triplesink.graph.model.Triple> after(
              TriplePattern cells, String cursor) {
            Function<String, Page> page =
                at -> sources.findPage(source, cells, LATER_PAGE, Budget.check(at));
            return Stream.iterate(
                    page.apply(cursor),
                    Objects::nonNull,
                    last -> last.cursor() == null ? null : page.apply(last.cursor()))
                .flatMap(each -> each.triples().stream())
                .iterator();
          }
        });
  }

  /** Starts a lookup without waiting for it. */
  @SuppressWarnings("FutureReturnValueIgnored") // It is kept, and fails whoever uses the page.
  void prefetch(Triple pattern) {
    firstPage(pattern);
  }

  /** How many triples match, if the first page holds them all; otherwise the largest int. */
  int matches(Triple pattern) {
    Page first = Futures.await(firstPage(pattern));
    return first.cursor() == null ? first.triples().size() : Integer.MAX_VALUE;
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    Page first = Futures.await(firstPage(pattern));
    Iterator<io.triplesink.graph.model.Triple> rest =
        Iter.flatMap(
            Iter.ofNullable(first.cursor()),
            cursor -> lookups.after(cells(pattern).orElseThrow(), cursor));
    return WrappedIterator.createNoRemove(first.triples().iterator())
        .andThen(rest)
        .mapWith(Budget::check)
        .mapWith(PagedGraph::terms);
  }

  private Future<Page> firstPage(Triple pattern) {
    // Jena follows a property path without checking for cancellation.
    Budget.check();
    if (firstPages.size() > PAGES_KEPT) {
      firstPages.remove(firstPages.keySet().iterator().next());
    }
    return cells(pattern)
        .map(cells -> firstPages.computeIfAbsent(cells, lookups::first))
        .orElseGet(() -> CompletableFuture.completedFuture(new Page(List.of(), null, "")));
  }

  static Triple terms(io.triplesink.graph.model.Triple row) {
    return Triple.create(Cells.decode(row.s()), Cells.decode(row.p()), Cells.decode(row.o()));
  }

  /** The lookup for a pattern, unless no cell can hold one of its terms. */
  static Optional<TriplePattern> cells(Triple pattern) {
    try {
      return Optional.of(
          new TriplePattern(
              cell(pattern.getSubject()), cell(pattern.getPredicate()), cell(pattern.getObject())));
    } catch (IllegalArgumentException noCellHoldsSuchATerm) {
      return Optional.empty();
    }
  }

  private static @Nullable String cell(Node node) {
    return node.isConcrete() ? Cells.encode(node) : null;
  }
}
