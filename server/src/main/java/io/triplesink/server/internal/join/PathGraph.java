package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.plan.Paths;
import io.triplesink.server.internal.read.PagedGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_Link;
import org.apache.jena.sparql.path.P_OneOrMore1;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_ZeroOrMore1;
import org.apache.jena.sparql.path.Path;
import org.apache.jena.sparql.pfunction.PropertyFunctionRegistry;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.WrappedIterator;

/**
 * A graph as one property path reads it. Jena follows {@code +} and {@code *} depth first, one
 * lookup at a time, and always to the end. So at its first such lookup all that it will need is
 * read, breadth first and many lookups at a time. What is repeated gets a predicate of its own,
 * which tells those lookups from the path's others, and their direction.
 */
final class PathGraph extends GraphBase {
  private static final int AHEAD = 64;
  private static final int MOST_HELD = 100_000;

  private final PagedGraph graph;
  private final PropertyFunctionRegistry functions;
  private final Map<Node, Repetition> repetitions = new HashMap<>();

  PathGraph(PagedGraph graph, Context context) {
    this.graph = graph;
    this.functions = PropertyFunctionRegistry.chooseRegistry(context);
  }

  /** The path to follow in this graph, for one in which only single steps are inverted. */
  Path withNamedRepetitions(Path path) {
    boolean repeats = path instanceof P_OneOrMore1 || path instanceof P_ZeroOrMore1;
    return Paths.withParts(path, repeats ? this::named : this::withNamedRepetitions).orElse(path);
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    Budget.check();
    Repetition repetition = repetitions.get(pattern.getPredicate());
    return repetition == null
        ? graph.find(pattern)
        : WrappedIterator.createNoRemove(repetition.find(pattern));
  }

  private Path named(Path repeated) {
    List<Step> steps = new ArrayList<>();
    if (!addSteps(repeated, true, steps)) {
      return withNamedRepetitions(repeated);
    }
    Node name = NodeFactory.createBlankNode();
    List<Step> back = steps.stream().map(Step::inverted).toList();
    repetitions.put(name, new Repetition(new Walk(steps), new Walk(back)));
    return new P_Link(name);
  }

  /** Returns whether the path is only a choice of single steps along stored triples. */
  private boolean addSteps(Path path, boolean forward, List<Step> steps) {
    if (path instanceof P_Path0 link) {
      return !functions.manages(link.getNode().getURI())
          && steps.add(new Step(link.getNode(), link.isForward() == forward));
    }
    if (path instanceof P_Inverse inverse) {
      return addSteps(inverse.getSubPath(), !forward, steps);
    }
    return path instanceof P_Alt either
        && addSteps(either.getLeft(), forward, steps)
        && addSteps(either.getRight(), forward, steps);
  }

  private record Step(Node predicate, boolean forward) {
    Step inverted() {
      return new Step(predicate, !forward);
    }

    Triple from(Node node) {
      return forward
          ? Triple.create(node, predicate, Node.ANY)
          : Triple.create(Node.ANY, predicate, node);
    }
  }

  private record Link(Node start, Node end) {}

  /** Jena follows a path from whichever end is known. With neither, it asks where to start. */
  private record Repetition(Walk forward, Walk back) {
    Iterator<Triple> find(Triple pattern) {
      Node name = pattern.getPredicate();
      return pattern.getObject().isConcrete()
          ? back.from(pattern.getObject()).map(to -> Triple.create(to.end(), name, to.start()))
          : forward.from(pattern.getSubject()).map(to -> Triple.create(to.start(), name, to.end()));
    }
  }

  /** All that some steps reach from the latest node that they started at. */
  private final class Walk {
    private final List<Step> steps;
    private Map<Node, List<Link>> found = Map.of();
    private boolean tooLarge;

    Walk(List<Step> steps) {
      this.steps = steps;
    }

    /** The links from a node, or from any. */
    Iter<Link> from(Node node) {
      if (node.isConcrete() && !tooLarge && !found.containsKey(node)) {
        read(node);
      }
      List<Link> held = found.get(node);
      return held == null ? lookUp(node) : Iter.iter(held);
    }

    private Iter<Link> lookUp(Node node) {
      return Iter.iter(steps)
          .flatMap(step -> graph.find(step.from(node)).mapWith(triple -> link(step, triple)));
    }

    private static Link link(Step step, Triple triple) {
      return step.forward()
          ? new Link(triple.getSubject(), triple.getObject())
          : new Link(triple.getObject(), triple.getSubject());
    }

    private void read(Node start) {
      found = new HashMap<>();
      List<Node> nodes = new ArrayList<>(List.of(start));
      Set<Node> seen = new HashSet<>(nodes);
      int room = MOST_HELD;
      int started = 0;
      for (int next = 0; next < nodes.size(); next++) {
        while (started < nodes.size() && (started - next) * steps.size() < AHEAD) {
          Node node = nodes.get(started++);
          steps.forEach(step -> graph.prefetch(step.from(node)));
        }
        List<Link> links = Iter.asStream(lookUp(nodes.get(next))).limit(room + 1L).toList();
        room -= Math.max(1, links.size());
        if (room < 0) {
          tooLarge = true;
          return;
        }
        found.put(nodes.get(next), links);
        links.stream().map(Link::end).filter(seen::add).forEach(nodes::add);
      }
    }
  }
}
