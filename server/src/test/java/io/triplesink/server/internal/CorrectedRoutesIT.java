package io.triplesink.server.internal;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * After random extractions, corrections and retractions, each route answers as it does on a
 * collection that holds only what a model leaves.
 */
class CorrectedRoutesIT {
  private static final int ENTITIES = 9;
  private static final List<String> CURATORS = List.of("ann", "bob");

  private final Map<String, Set<Triple>> documents = new TreeMap<>();
  private final Set<Correction.Made> corrections = new LinkedHashSet<>();
  private final List<String> log = new ArrayList<>();
  private Random random;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyRouteReadsAsTheModelSays(long seed) throws Exception {
    random = new Random(seed);
    String collection = "corrected-" + seed;
    IntStream.range(0, 4).forEach(this::extract);
    IntStream.range(0, 30).forEach(step -> step());
    // The second half comes again, as it would after a crash.
    for (String record : Stream.concat(log.stream(), log.stream().skip(log.size() / 2)).toList()) {
      assertThat(Writable.post(Writable.at(collection, "changes"), record).error())
          .isEqualTo("200 ");
    }
    Sources model = Fixture.Sharded.GRAPH.sources(collection + "-model");
    documents.forEach(
        (source, triples) ->
            model.insertAll(
                source, triples.stream().map(this::read).filter(not(denied()::contains)).toList()));
    assertThat(corrections)
        .anyMatch(made -> made.correction().p() == null)
        .anyMatch(made -> made.correction().p() != null);

    for (String scope : List.of("", ",'source':['d1']", ",'source':['d0','d2']")) {
      for (String[] request : requests()) {
        String body = request[1].replaceFirst("}$", scope + "}");
        assertThat(items(collection, request[0], body))
            .as("%s %s", request[0], body)
            .containsExactlyInAnyOrderElementsOf(
                items(collection + "-model", request[0], inMainNames(body)));
      }
    }
    assertThat(items(collection, "corrections", "{'limit':2}"))
        .hasSize((int) corrections.stream().map(Correction.Made::correction).distinct().count());
  }

  private List<String[]> requests() {
    List<String[]> all = new ArrayList<>();
    BiConsumer<String, String> add = (route, body) -> all.add(new String[] {route, body});
    add.accept("triples", "{'limit':7,'claims':true}");
    add.accept("triples", "{'p':'p0','limit':4,'sources':true}");
    add.accept("stats", "{'raw':false}");
    add.accept("sparql", "{'query':'SELECT * { ?a ?p ?b . ?b ?p ?a }'}");
    add.accept("sparql", "{'query':'SELECT * { GRAPH ?g { ?s ?p ?o } }'}");
    for (int i = 0; i < ENTITIES; i += 2) {
      String one = name(i);
      String other = name(random.nextInt(ENTITIES));
      add.accept(
          "triples", "{'s':'%s','limit':%d,'sources':true}".formatted(one, i % 4 == 0 ? 3 : 50));
      add.accept("triples", "{'o':'%s','p':'p1','limit':2}".formatted(one));
      add.accept("triples", "{'s':'%s','o':'%s','limit':1}".formatted(one, other));
      add.accept(
          "neighbourhood",
          "{'seeds':['%s'],'depth':2,'perEntity':100,'limit':1000}".formatted(one));
      add.accept("retrieve", "{'seeds':['%s'],'limit':1000}".formatted(one));
      add.accept(
          "sparql",
          "{'query':'SELECT * { ?a ?p <urn:triplesink:cell:%s> ; ?q <urn:triplesink:cell:%s> }'}"
              .formatted(one, other));
      if (!isAlias(one)) {
        add.accept("search", "{'q':'%s'}".formatted(one));
      }
    }
    return all;
  }

  /** What all the pages of a reply hold. */
  private static List<String> items(String collection, String route, String body) throws Exception {
    List<String> items = new ArrayList<>();
    for (String asked = body; asked != null; ) {
      Fixture.Answer answer = Writable.post(Writable.at(collection, route), asked);
      assertThat(answer.error()).isEqualTo("200 ");
      JsonNode reply = answer.json();
      reply.findParents("score").forEach(scored -> ((ObjectNode) scored).remove("score"));
      Stream.of("/triples", "/results/bindings", "/matches", "/predicates", "/corrections")
          .map(reply::at)
          .flatMap(JsonNode::valueStream)
          .forEach(item -> items.add(item.toString()));
      asked =
          reply.hasNonNull("cursor")
              ? body.replaceFirst("}$", ",'cursor':'" + reply.get("cursor").asText() + "'}")
              : null;
    }
    return items;
  }

  private void step() {
    String curator = CURATORS.get(random.nextInt(2));
    int kind = random.nextInt(16);
    if (kind < 3) {
      extract(random.nextInt(4));
    } else if (kind < 6) {
      correct(
          curator,
          Correction.merge(name(random.nextInt(ENTITIES)), name(random.nextInt(ENTITIES))));
    } else if (kind < 13 || corrections.isEmpty()) {
      correct(curator, Correction.deny(anyTriple()));
    } else if (kind < 15) {
      Correction.Made made = List.copyOf(corrections).get(random.nextInt(corrections.size()));
      corrections.remove(made);
      log.add(record(made, made.correction().p() == null ? "unmerge" : "allow"));
    } else {
      corrections.removeIf(made -> made.source().equals(CURATORS.get(0)));
      log.add("{'g':'ann','op':'replace','triples':[]}");
    }
  }

  private void extract(int document) {
    Set<Triple> triples =
        Stream.generate(this::anyTriple).limit(20).collect(toCollection(LinkedHashSet::new));
    documents.put("d" + document, triples);
    log.add(
        "{'g':'d%d','op':'replace','triples':[%s]}"
            .formatted(
                document,
                triples.stream()
                    .map(t -> "['%s','%s','%s']".formatted(t.s(), t.p(), t.o()))
                    .collect(joining(","))));
  }

  private void correct(String curator, Correction correction) {
    Correction.Made made = new Correction.Made(correction, curator);
    corrections.add(made);
    log.add(record(made, correction.p() == null ? "merge" : "deny"));
  }

  private static String record(Correction.Made made, String op) {
    Correction each = made.correction();
    return "{'g':'%s','op':'%s','s':'%s',%s'o':'%s'}"
        .formatted(
            made.source(),
            op,
            each.s(),
            each.p() == null ? "" : "'p':'" + each.p() + "',",
            each.o());
  }

  private Triple anyTriple() {
    return new Triple(
        name(random.nextInt(ENTITIES)), "p" + random.nextInt(2), name(random.nextInt(ENTITIES)));
  }

  private static String name(int entity) {
    return "name" + entity;
  }

  private boolean isAlias(String name) {
    return !main(name).equals(name);
  }

  private String inMainNames(String text) {
    return Pattern.compile("name\\d").matcher(text).replaceAll(found -> main(found.group()));
  }

  /** So many steps lead to a chain's end, or into its circle, which as many more go round. */
  private String main(String name) {
    UnaryOperator<String> next =
        alias ->
            corrections.stream()
                .map(Correction.Made::correction)
                .filter(
                    each -> each.p() == null && each.s().equals(alias) && !each.o().equals(alias))
                .map(Correction::o)
                .sorted()
                .findFirst()
                .orElse(alias);
    return Stream.iterate(name, next)
        .skip(ENTITIES)
        .limit(ENTITIES)
        .sorted()
        .findFirst()
        .orElseThrow();
  }

  private Triple read(Triple stored) {
    return new Triple(main(stored.s()), stored.p(), main(stored.o()));
  }

  private Set<Triple> denied() {
    return corrections.stream()
        .map(Correction.Made::correction)
        .filter(each -> each.p() != null)
        .map(each -> read(new Triple(each.s(), each.p(), each.o())))
        .collect(toSet());
  }
}
