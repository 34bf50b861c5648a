package io.triplesink.server.internal;

import static io.triplesink.server.internal.W3cManifests.MF;
import static io.triplesink.server.internal.W3cManifests.all;
import static io.triplesink.server.internal.W3cManifests.name;
import static io.triplesink.server.internal.W3cManifests.one;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.triplesink.server.internal.Fixture.Answer;
import io.triplesink.server.internal.Fixture.Sharded;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.ResultSet;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.sparql.resultset.RDFInput;
import org.apache.jena.sparql.resultset.ResultsCompare;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.apache.jena.sparql.resultset.SPARQLResult;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The W3C's tests of SPARQL 1.1 syntax, evaluation and result formats, at the endpoint. */
class W3cQueriesIT {
  private static final String QT = "http://www.w3.org/2001/sw/DataAccess/tests/test-query#";

  /** Each of these has to fail, so that the list cannot go stale. */
  private static final Map<String, String> EXCLUDED =
      Map.of(
          "syntax-query/test_4", "it calls an extension function, which the endpoint refuses",
          "functions/bnode01",
              "Jena's BNODE(text) gives two expressions of one row different nodes");

  private final W3cManifests suites;
  private final Map<List<Resource>, String> collections = new HashMap<>();

  W3cQueriesIT() throws IOException {
    suites = new W3cManifests();
  }

  @TestFactory
  Stream<DynamicTest> validQueryIsAnswered() {
    return each(
        "PositiveSyntaxTest11", 63, test -> assertThat(syntax(test).status()).isEqualTo(200));
  }

  @TestFactory
  Stream<DynamicTest> invalidQueryIsRefused() {
    return each(
        "NegativeSyntaxTest11", 40, test -> assertThat(syntax(test).status()).isEqualTo(400));
  }

  @TestFactory
  Stream<DynamicTest> queryHasTheExpectedResult() {
    return each("QueryEvaluationTest", 232, this::evaluate);
  }

  @TestFactory
  Stream<DynamicTest> csvIsAsExpected() {
    return each(
        "CSVResultFormatTest",
        3,
        test ->
            assertThat(unlabelled(ask(test, "text/csv").body()))
                .isEqualTo(unlabelled(suites.content(one(test, MF + "result")))));
  }

  private Stream<DynamicTest> each(String type, int count, ThrowingConsumer<Resource> check) {
    List<Resource> tests = suites.tests(type);
    assertThat(tests).hasSize(count);
    return tests.stream()
        .map(
            test ->
                dynamicTest(
                    name(test),
                    () -> {
                      Throwable failure = catchThrowable(() -> check.accept(test));
                      if (EXCLUDED.containsKey(name(test))) {
                        assertThat(failure)
                            .as("%s passes, but is excluded", name(test))
                            .isNotNull();
                      } else if (failure != null) {
                        throw new AssertionError(name(test) + ": " + failure.getMessage(), failure);
                      }
                    }));
  }

  private Answer syntax(Resource test) throws Exception {
    return post("none", "", query(one(test, MF + "action")), "*/*");
  }

  private void evaluate(Resource test) throws Exception {
    Resource result = one(test, MF + "result");
    Query query = QueryFactory.create(query(one(one(test, MF + "action"), QT + "query")));
    Lang format = RDFLanguages.filenameToLang(result.getURI());
    boolean isRdf = RDFLanguages.isTriples(format);
    Answer answer =
        ask(
            test,
            isRdf && !query.isConstructType() ? "application/json" : format.getHeaderString());
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    boolean same;
    if (query.isConstructType()) {
      same =
          RDFParser.fromString(answer.body(), format)
              .toGraph()
              .isIsomorphicWith(suites.parser(result.getURI()).toGraph());
    } else if (query.isAskType()) {
      same =
          read(answer.body(), format)
              .getBooleanResult()
              .equals(read(suites.content(result), format).getBooleanResult());
    } else {
      ResultSet expected =
          isRdf
              ? RDFInput.fromRDF(suites.parser(result.getURI()).toModel())
              : read(suites.content(result), format).getResultSet();
      ResultSet found = read(answer.body(), isRdf ? ResultSetLang.RS_JSON : format).getResultSet();
      // The suites write a computed number in one of its several forms.
      same =
          query.hasOrderBy()
              ? ResultsCompare.equalsByValueAndOrder(expected, found)
              : ResultsCompare.equalsByValue(expected, found);
    }
    assertThat(same).as(answer.body()).isTrue();
  }

  /** The default graph is the union of all sources, so a test with named graphs lists its own. */
  private Answer ask(Resource test, String accept) throws Exception {
    Resource action = one(test, MF + "action");
    List<Resource> data = all(action, QT + "data");
    List<Resource> named = all(action, QT + "graphData");
    String query = query(one(action, QT + "query"));
    StringBuilder dataset = new StringBuilder();
    if (!named.isEmpty() && !QueryFactory.create(query).hasDatasetDescription()) {
      data.forEach(file -> dataset.append("&default-graph-uri=" + Fixture.encode(file.getURI())));
      named.forEach(file -> dataset.append("&named-graph-uri=" + Fixture.encode(file.getURI())));
    }
    List<Resource> files = Stream.concat(data.stream(), named.stream()).toList();
    return post(collections.computeIfAbsent(files, this::store), dataset.toString(), query, accept);
  }

  private String store(List<Resource> files) {
    String collection = "w3c-" + UUID.randomUUID();
    for (Resource file : files) {
      Sharded.GRAPH
          .sources(collection)
          .insertAll(file.getURI(), Oracle.cells(suites.parser(file.getURI()).toGraph()));
    }
    return collection;
  }

  private String query(Resource file) {
    return "BASE <" + file.getURI() + ">\n" + suites.content(file);
  }

  private static Answer post(String collection, String dataset, String query, String accept)
      throws Exception {
    String address = Sharded.SERVER.address() + "collections/" + collection + "/sparql?" + dataset;
    return Fixture.post(address, "application/sparql-query", query, "Accept", accept);
  }

  private static SPARQLResult read(String text, Lang format) {
    return ResultsReader.create()
        .lang(format)
        .build()
        .readAny(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private static List<String> unlabelled(String csv) {
    return csv.lines().map(line -> line.replaceAll("_:[\\w-]+", "_:")).toList();
  }
}
