package io.triplesink.server.internal.join;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.walker.Walker;

/** What a query knows about its patterns' subjects, to tell when one read is to answer them all. */
final class Subjects {
  /** After so many huge ones, and more than there were others, a variable's are not read whole. */
  private static final int PATIENCE = 4;

  /** The patterns about a pattern's subject in other parts of the query, such as an OPTIONAL. */
  private final Map<Triple, Integer> elsewhere = new HashMap<>();

  private final Map<Node, Subject> subjects = new HashMap<>();

  /** The terms that one variable or constant has stood for. */
  static final class Subject {
    private int hugeOverOthers;

    void saw(boolean huge) {
      hugeOverOthers += huge ? 1 : -1;
    }

    boolean isMostlyHuge() {
      return hugeOverOthers > PATIENCE;
    }
  }

  /** A pattern's subject, and how many patterns are still to ask about it. */
  record Sharing(Subject subject, int patterns) {
    boolean pays() {
      return patterns > 1 && !subject.isMostlyHuge();
    }
  }

  void learn(Op plan) {
    List<List<Triple>> joins = new ArrayList<>();
    Walker.walk(
        plan,
        new OpVisitorBase() {
          @Override
          public void visit(OpBGP join) {
            joins.add(join.getPattern().getList());
          }
        });
    Map<Node, Integer> all = count(joins.stream().flatMap(List::stream).distinct());
    for (List<Triple> join : joins) {
      Map<Node, Integer> own = count(join.stream().distinct());
      for (Triple pattern : join) {
        Node subject = pattern.getSubject();
        elsewhere.put(pattern, all.getOrDefault(subject, 0) - own.getOrDefault(subject, 0));
      }
    }
  }

  /** For a pattern whose own join has so many left about its subject. */
  Sharing of(Triple pattern, int inItsJoin) {
    Subject subject = subjects.computeIfAbsent(pattern.getSubject(), first -> new Subject());
    return new Sharing(subject, inItsJoin + elsewhere.getOrDefault(pattern, 0));
  }

  private static Map<Node, Integer> count(Stream<Triple> patterns) {
    return patterns.collect(toMap(Triple::getSubject, pattern -> 1, Integer::sum));
  }
}
