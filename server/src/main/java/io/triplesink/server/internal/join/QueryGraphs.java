package io.triplesink.server.internal.join;

import static java.util.stream.Collectors.toCollection;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Sources;
import io.triplesink.server.internal.limit.Budget;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
  private final PagedGraph all;
  private final Graph defaultGraph;
  private final @Nullable Set<String> only;
  private @Nullable Boolean kept;
  private Map<String, PagedGraph> latest = Map.of();

  /** Every source by name, and as the default graph the whole collection. */
  public QueryGraphs(KnowledgeGraph graph, String collection) {
    this.sources = graph.sources(collection);
    this.all = PagedGraph.of(graph, collection);
    this.defaultGraph = all;
    this.only = null;
  }

  private QueryGraphs(QueryGraphs whole, Set<String> merged, Set<String> named) {
    this.sources = whole.sources;
    this.all = whole.all;
    List<PagedGraph> parts =
        merged.stream().map(each -> PagedGraph.of(whole.sources, each)).toList();
    this.defaultGraph = parts.size() == 1 ? parts.get(0) : new UnionGraph(parts);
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

  Graph defaultGraph() {
    return defaultGraph;
  }

  /**
   * The whole collection, by whose first pages a join is ordered unless it reads one known graph.
   */
  PagedGraph all() {
    return all;
  }

  /** Whether the query lists its named graphs, so that there are few. */
  boolean areListed() {
    return only != null;
  }

  /** The source of a name, unless the query cannot have such a graph. */
  Optional<String> source(Node name) {
    return GraphNames.source(name)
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

  /** Rows of one source often come together, so the latest keeps its pages. */
  PagedGraph named(String source) {
    PagedGraph graph = latest.get(source);
    if (graph == null) {
      graph = PagedGraph.of(sources, source);
      latest = Map.of(source, graph);
    }
    return graph;
  }

  /** A pattern's matches in every source, from one lookup. */
  Iterator<Named> inEverySource(Triple pattern) {
    Iterator<Claim> claims =
        PagedGraph.cells(pattern).map(sources::claims).orElseGet(Stream::empty).iterator();
    return Iter.iter(claims)
        .map(Budget::check)
        .filter(claim -> !claim.source().isEmpty())
        .map(claim -> new Named(claim.source(), PagedGraph.terms(claim.triple())));
  }
}
