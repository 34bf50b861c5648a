package io.triplesink.server.internal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;

/**
 * A small graph with sources, in which a subject, an object and the predicates have more triples
 * than a first page, and connected queries over it. So plans count, scan, and meet huge subjects.
 */
final class RandomHubs {
  static final List<String> SOURCES = List.of("g1", "g2", "g3");
  private static final int NODES = 160;

  private final Random random;
  private final List<String> variables = new ArrayList<>();

  RandomHubs(long seed) {
    random = new Random(seed);
  }

  /** What one source asserts. Sources overlap, and the first has all of the hubs. */
  Graph source(boolean withHubs) {
    StringBuilder turtle = new StringBuilder("PREFIX : <" + Fixture.EX + "> ");
    for (int i = 0; i < NODES; i++) {
      if (random.nextInt(10) < (withHubs ? 8 : 1)) {
        turtle.append(":n0 :p :n%d . :n%1$d :q :n1 . ".formatted(i));
      }
      if (random.nextInt(3) == 0) {
        turtle.append(
            ":n%d %s %s ; :v %d . "
                .formatted(i, pick(":p", ":q", ":r"), node(), random.nextInt(4)));
      }
    }
    return RDFParser.fromString(turtle.toString(), Lang.TURTLE).toGraph();
  }

  /** The inside of a group, with no filter of its own. */
  String patterns(boolean withSources) {
    variables.clear();
    StringBuilder parts = new StringBuilder(triples(1 + random.nextInt(3)));
    for (int more = random.nextInt(3); more > 0; more--) {
      parts.append(
          switch (random.nextInt(withSources ? 7 : 5)) {
            case 0 -> "OPTIONAL { %s %s }".formatted(triples(1), filter());
            case 1 -> "OPTIONAL { %s OPTIONAL { %s } }".formatted(triples(1), triples(1));
            case 2 -> "{ %s } UNION { %s }".formatted(triples(1), triples(1));
            case 3 -> "OPTIONAL { { %s } UNION { %s } }".formatted(triples(1), triples(1));
            case 4 -> "MINUS { %s :v %d }".formatted(known(), random.nextInt(4));
            case 5 -> "GRAPH ?g { %s }".formatted(triples(1));
            default -> "GRAPH :%s { %s }".formatted(pick("g1", "g2"), triples(1));
          });
    }
    return parts.toString();
  }

  /** A query over the latest patterns. */
  String query(String patterns, boolean withSources) {
    String from =
        withSources && random.nextInt(6) == 0 ? pick("FROM :g1", "FROM :g1 FROM :g3") : "";
    String where = "%s { %s %s }".formatted(from, patterns, filter());
    String some = known();
    return switch (random.nextInt(5)) {
      case 0 -> "SELECT DISTINCT %s %s ORDER BY DESC(%1$s) LIMIT 7".formatted(some, where);
      case 1 -> "SELECT %s (COUNT(*) AS ?n) %s GROUP BY %1$s".formatted(some, where);
      case 2 ->
          "SELECT (COUNT(*) AS ?n) { SELECT * { %s } LIMIT %d }"
              .formatted(patterns, random.nextInt(200));
      default -> "SELECT * " + where;
    };
  }

  private String filter() {
    return switch (random.nextInt(8)) {
      case 0 -> "FILTER(%s != %s)".formatted(known(), known());
      case 1 -> "FILTER(%s IN (:n0, :n1, %s))".formatted(known(), node());
      case 2 -> "FILTER(STRENDS(STR(%s), '1') && BOUND(%s))".formatted(known(), known());
      case 3 -> "FILTER %s EXISTS { %s :v ?e ; :q ?f }".formatted(pick("", "NOT"), known());
      default -> "";
    };
  }

  private String triples(int count) {
    return Stream.generate(this::triple).limit(count).collect(joining());
  }

  private String triple() {
    String shared = known();
    String predicate = random.nextInt(12) == 0 ? fresh() : pick(":p", ":q", ":r", ":v");
    String other =
        switch (random.nextInt(8)) {
          case 0 -> known();
          case 1, 2 ->
              predicate.equals(":v") ? "2" : predicate.equals(":q") ? ":n1" : pick(":n0", node());
          default -> fresh();
        };
    return random.nextInt(3) > 0 || predicate.equals(":v")
        ? "%s %s %s . ".formatted(shared, predicate, other)
        : "%s %s %s . ".formatted(other, predicate, shared);
  }

  private String known() {
    return variables.isEmpty()
        ? fresh()
        : variables.get(random.nextInt(Math.min(3, variables.size())));
  }

  private String fresh() {
    variables.add("?v" + variables.size());
    return variables.get(variables.size() - 1);
  }

  private String node() {
    return ":n" + random.nextInt(NODES);
  }

  private String pick(String... texts) {
    return texts[random.nextInt(texts.length)];
  }
}
