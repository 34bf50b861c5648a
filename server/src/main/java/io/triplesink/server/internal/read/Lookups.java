package io.triplesink.server.internal.read;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The lookups of one graph: a collection as some view shows it. */
public final class Lookups {
  private final KnowledgeGraph graph;
  private final String collection;
  private final List<String> name;
  private @Nullable UnaryOperator<String> mains;

  public Lookups(KnowledgeGraph graph, String collection) {
    this.graph = graph;
    this.collection = collection;
    this.name = List.of(graph.keyspace(), collection, graph.view().key());
  }

  /** What some of its sources assert, each triple once. */
  public Lookups of(Collection<String> sources) {
    Lookups some = new Lookups(graph.through(View.ofSources(sources)), collection);
    some.mains = this::main;
    return some;
  }

  /** The name that a subject or an object reads as. */
  String main(String cell) {
    if (mains == null) {
      mains = sources().mainNames();
    }
    return mains.apply(cell);
  }

  public Sources sources() {
    return graph.sources(collection);
  }

  /** Tells it from every other graph of the cluster, so that no view gets another's counts. */
  List<String> name() {
    return name;
  }

  Future<Page> page(TriplePattern cells, int size, @Nullable String cursor) {
    return graph.findPageAsync(collection, cells, size, cursor);
  }

  Future<Page> page(TriplePattern cells, int size, @Nullable String cursor, Room room) {
    return graph.findPageAsync(collection, cells, size, cursor, room);
  }

  /** All that follows a page. */
  Iterator<Triple> after(TriplePattern cells, String cursor) {
    return graph.findAfter(collection, cells, cursor).iterator();
  }

  /** The matches of each subject, but for those that have too many for a first page or the room. */
  Future<Map<String, List<Triple>>> ofSubjects(
      List<String> subjects, @Nullable String p, @Nullable String o, Room room) {
    return graph.findSubjectsAsync(collection, subjects, p, o, room);
  }
}
