package io.triplesink.server.internal.join;

import static java.util.stream.Collectors.toCollection;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.read.GraphNames;
import io.triplesink.server.internal.read.Lookups;
import io.triplesink.server.internal.read.Match;
import io.triplesink.server.internal.read.PagedGraph;
import io.triplesink.server.internal.read.Phrases;
import io.triplesink.server.internal.read.Reading;
import io.triplesink.server.internal.read.Reads;
import io.triplesink.server.internal.read.Statistics;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.jspecify.annotations.Nullable;

/**
 * The graphs that one query reads. As a graph, this is the default one. Each source is a named
 * graph, whose {@linkplain GraphNames name} may be a literal.
 */
public final class QueryGraphs extends GraphBase {
  static {
    JoinEngine.register(QueryGraphs.class, same -> same);
  }

  /** A triple of a named graph. */
  record Named(String source, Triple triple) {}

  private final Sources sources;
  private final Lookups collection;
  private final Reading reading;
  private final Subjects subjects = new Subjects();
  private final Explanation explanation = new Explanation();
  private final PagedGraph defaultGraph;
  private final @Nullable Set<String> only;
  private @Nullable Boolean kept;

  /** Every source by name, and as the default graph the whole collection. */
  public QueryGraphs(KnowledgeGraph graph, String name, Phrases phrases, Statistics statistics) {
    this.collection = new Lookups(graph, name);
    this.sources = collection.sources();
    this.reading = new Reading(phrases, statistics);
    this.defaultGraph = all();
    this.only = null;
  }

  private QueryGraphs(QueryGraphs whole, Set<String> merged, Set<String> named) {
    this.sources = whole.sources;
    this.collection = whole.collection;
    this.reading = whole.reading;
    this.defaultGraph = new PagedGraph(collection.of(merged), reading);
    this.only = named;
  }

  /** The union of some graphs as the default one, and only some by name. */
  public QueryGraphs from(List<String> merged, List<String> named) {
    return new QueryGraphs(this, sourcesOf(merged), sourcesOf(named));
  }

  /** The triples that no source asserts are stored under the empty name, which is no graph's. */
  private static Set<String> sourcesOf(List<String> names) {
    return names.stream()
        .map(NQuads::source)
        .filter(source -> !source.isEmpty())
        .collect(toCollection(LinkedHashSet::new));
  }

  public boolean keepsSources() {
    if (kept == null) {
      kept = sources.areKept();
    }
    return kept;
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    return defaultGraph.find(pattern);
  }

  public Phrases phrases() {
    return reading.phrases();
  }

  /** The term that a subject or an object reads as. */
  public Node main(Node term) {
    return defaultGraph.main(term);
  }

  public Explanation explanation() {
    return explanation;
  }

  /** The reads that are on no line of the explanation. */
  public Reads otherReads() {
    return reading.otherReads();
  }

  Subjects subjects() {
    return subjects;
  }

  Graph defaultGraph() {
    return defaultGraph;
  }

  PagedGraph all() {
    return new PagedGraph(collection, reading);
  }

  /** Whether the query lists its named graphs, so that there are few. */
  boolean areListed() {
    return only != null;
  }

  /** The source of a name, unless the query cannot have such a graph. */
  Optional<String> source(Node name) {
    return GraphNames.source(name, phrases())
        .filter(source -> !source.isEmpty() && (only == null || only.contains(source)));
  }

  Iterator<String> names() {
    return only != null
        ? Iter.filter(only.iterator(), this::exists)
        : Iter.map(sources.names().iterator(), Budget::check);
  }

  boolean exists(String source) {
    return named(source).contains(Triple.ANY);
  }

  PagedGraph named(String source) {
    return new PagedGraph(collection.of(List.of(source)), reading);
  }

  /** A pattern's matches in every source, from one lookup. */
  Iterator<Named> inEverySource(Triple pattern) {
    TriplePattern cells = all().cells(pattern);
    if (cells == null) {
      return Collections.emptyIterator();
    }
    otherReads().addLookup();
    return Iter.iter(sources.claims(cells).iterator())
        .map(Budget::check)
        .map(
            claim -> {
              otherReads().addTriples(1);
              return new Named(
                  claim.source(), new Match(claim.triple(), cells, phrases()).triple());
            })
        .filter(found -> !found.source().isEmpty());
  }
}
