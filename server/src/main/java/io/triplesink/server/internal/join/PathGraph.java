package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_OneOrMore1;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Path2;
import org.apache.jena.sparql.path.P_ZeroOrMore1;
import org.apache.jena.sparql.path.Path;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.WrappedIterator;
import org.jspecify.annotations.Nullable;

/**
 * A graph as one property path reads it. Jena follows {@code +} and {@code *} depth first, one
 * lookup at a time, and always to the end. So at its first such lookup all that it will need is
 * read, breadth first and many lookups at a time.
 */
final class PathGraph extends GraphBase {
  private static final int AHEAD = 64;
  private static final int MOST_HELD = 100_000;

  private final PagedGraph graph;
  private final List<Walk> walks = new ArrayList<>();

  PathGraph(PagedGraph graph, Path path) {
    this.graph = graph;
    addWalks(path);
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    Budget.check();
    for (Walk walk : walks) {
      List<Triple> found = walk.find(pattern);
      if (found != null) {
        return WrappedIterator.createNoRemove(found.iterator());
      }
    }
    return graph.find(pattern);
  }

  /** A path is followed from whichever end is known, so each repetition can go either way. */
  private void addWalks(Path path) {
    if (path instanceof P_Path1 outer) {
      if (outer instanceof P_OneOrMore1 || outer instanceof P_ZeroOrMore1) {
        for (boolean forward : List.of(true, false)) {
          List<Step> steps = new ArrayList<>();
          if (addSteps(outer.getSubPath(), forward, steps)) {
            walks.add(new Walk(steps));
          }
        }
      }
      addWalks(outer.getSubPath());
    } else if (path instanceof P_Path2 pair) {
      addWalks(pair.getLeft());
      addWalks(pair.getRight());
    }
  }

  /** Returns whether the path is only a choice of single steps. */
  private static boolean addSteps(Path path, boolean forward, List<Step> steps) {
    if (path instanceof P_Path0 link) {
      return steps.add(new Step(link.getNode(), link.isForward() == forward));
    }
    if (path instanceof P_Inverse inverse) {
      return addSteps(inverse.getSubPath(), !forward, steps);
    }
    return path instanceof P_Alt either
        && addSteps(either.getLeft(), forward, steps)
        && addSteps(either.getRight(), forward, steps);
  }

  private record Step(Node predicate, boolean forward) {
    Triple from(Node node) {
      return forward
          ? Triple.create(node, predicate, Node.ANY)
          : Triple.create(Node.ANY, predicate, node);
    }

    Node start(Triple triple) {
      return forward ? triple.getSubject() : triple.getObject();
    }

    Node end(Triple triple) {
      return forward ? triple.getObject() : triple.getSubject();
    }
  }

  /** All that some steps reach from the latest node that they started at. */
  private final class Walk {
    private final List<Step> steps;
    private Map<Triple, List<Triple>> found = Map.of();
    private boolean tooLarge;

    Walk(List<Step> steps) {
      this.steps = steps;
    }

    /** The matches of a pattern, unless it is not one of these steps or they cannot be held. */
    @Nullable List<Triple> find(Triple pattern) {
      if (!tooLarge && !found.containsKey(pattern)) {
        steps.stream()
            .filter(step -> step.start(pattern).isConcrete())
            .filter(step -> step.from(step.start(pattern)).equals(pattern))
            .findFirst()
            .ifPresent(step -> read(step.start(pattern)));
      }
      return found.get(pattern);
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
        for (Step step : steps) {
          Triple pattern = step.from(nodes.get(next));
          List<Triple> matches = Iter.asStream(graph.find(pattern)).limit(room + 1L).toList();
          room -= Math.max(1, matches.size());
          if (room < 0) {
            tooLarge = true;
            return;
          }
          found.put(pattern, matches);
          matches.stream().map(step::end).filter(seen::add).forEach(nodes::add);
        }
      }
    }
  }
}
