package io.triplesink.server.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.server.internal.limit.Budget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.Iter;
import org.jspecify.annotations.Nullable;

/** The lookups of one graph: a collection, one of its sources, or the union of some. */
public interface Lookups {
  /** Tells it from every other graph of the cluster. */
  List<String> name();

  /** An empty page that has a cursor says that the matches can only be read with {@link #after}. */
  Future<Page> page(TriplePattern cells, int size, @Nullable String cursor);

  /** All that follows a page. */
  Iterator<Triple> after(TriplePattern cells, String cursor);

  /** The matches of each subject, but for those that have too many for a first page. */
  default Future<Map<String, List<Triple>>> ofSubjects(
      List<String> subjects, @Nullable String p, @Nullable String o) {
    Map<String, List<Triple>> found = new HashMap<>();
    for (String subject : subjects) {
      Page first = Futures.await(page(new TriplePattern(subject, p, o), Matches.FIRST_PAGE, null));
      if (first.cursor() == null) {
        found.put(subject, first.triples());
      }
    }
    return completedFuture(found);
  }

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

    @Override
    public Future<Map<String, List<Triple>>> ofSubjects(
        List<String> subjects, @Nullable String p, @Nullable String o) {
      return graph.findSubjectsAsync(collection, subjects, p, o);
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
      List<Triple> first = Iter.take(after(cells, ""), size + 1);
      return completedFuture(
          first.size() > size ? new Page(List.of(), "", "") : new Page(first, null, ""));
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
