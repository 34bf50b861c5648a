package io.triplesink.server.internal.read;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import io.triplesink.graph.model.Sources;
import java.util.concurrent.Future;
import org.apache.jena.atlas.iterator.Iter;
import java.util.ArrayList;
import java.util.List;
import java.util.Iterator;
import io.triplesink.graph.model.Page;
import java.util.Collection;
import java.util.function.Function;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.graph.model.TriplePattern;
import java.util.stream.Stream;
import io.triplesink.graph.KnowledgeGraph;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.model.Triple;

/** The lookups of one graph: a collection, one of its sources, or the union of some. */
public interface Lookups {
  /** Tells it from every other graph of the cluster. */
  List<String> name();

  /** An empty page that has a cursor says that the matches can only be read with {@link #after}. */
  Future<Page> page(TriplePattern cells, int size, @Nullable String cursor);

  /** All that follows a page. */
  Iterator<Triple> after(TriplePattern cells, String cursor);

  static Lookups of(KnowledgeGraph graph, String collection) {
    return new OfCollection(List.of(graph.keyspace(), collection), graph, collection);
  }

  /** What some sources of a collection assert, each triple once. */
  static Lookups of(Lookups collection, Sources sources, Collection<String> names) {
    List<String> name = new ArrayList<>(collection.name());
    name.add("sources");
    name.addAll(names);
    return names.size() == 1
        ? new OfSource(name, sources, names.iterator().next())
        : new OfUnion(name, sources, names);
  }

  /** A whole collection. */
  record OfCollection(List<String> name, KnowledgeGraph graph, String collection)
      implements Lookups {
    @Override
    public Future<Page> page(TriplePattern cells, int size, @Nullable String cursor) {
      return graph.findPageAsync(collection, cells, size, cursor);
    }

    @Override
    public Iterator<Triple> after(TriplePattern cells, String cursor) {
      return graph.findAfter(collection, cells, cursor).iterator();
    }
  }

  /** One source. */
  record OfSource(List<String> name, Sources sources, String source) implements Lookups {
    private static final int PAGE = 1000;

    @Override
    public Future<Page> page(TriplePattern cells, int size, @Nullable String cursor) {
      return completedFuture(sources.findPage(source, cells, size, cursor));
    }

    @Override
    public Iterator<Triple> after(TriplePattern cells, String cursor) {
      Function<String, Page> page = at -> sources.findPage(source, cells, PAGE, Budget.check(at));
      return Stream.iterate(
              page.apply(cursor),
              Objects::nonNull,
              last -> last.cursor() == null ? null : page.apply(last.cursor()))
          .flatMap(each -> each.triples().stream())
          .iterator();
    }
  }

  /** It has to remember what it gave, so matches that outgrow a page are read again. */
  record OfUnion(List<String> name, Sources sources, Collection<String> names) implements Lookups {
    @Override
    public Future<Page> page(TriplePattern cells, int size, @Nullable String cursor) {
      Iterator<Triple> all = after(cells, "");
      List<Triple> first = Iter.take(all, size);
      return completedFuture(all.hasNext() ? new Page(List.of(), "", "") : new Page(first, null, ""));
    }

    @Override
    public Iterator<Triple> after(TriplePattern cells, String cursor) {
      return Iter.iter(names.iterator())
          .flatMap(source -> sources.find(Budget.check(source), cells).iterator())
          .map(Budget::check)
          .distinct();
    }
  }
}
