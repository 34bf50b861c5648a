package io.triplesink.server.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Permit;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.exec.http.GSP;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may write what, and what a write leaves. */
class HttpWritesIT {
  private static final String FACT = "{'s':'a','p':'b','o':'c'}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      changes           | [['a','b','c'],['','b','c'],['a']]     | 400 nothing was stored: triple 2 cannot be stored: the subject is blank; triple 3 has
      changes           | {'collection':'x','s':'a','p':'b','o':'c'} | 400 nothing was stored: the body names the collection "x"
      changes           | {'op':'merge','s':'a','p':'b','o':'c'} | 400 nothing was stored: triple 1 has a predicate, but the op merge
      changes?sorce=d   | ['a','b','c']                          | 400 the only parameter is source
      data?graph=d      | {'g':'e','s':'a','p':'b','o':'c'}      | 400 nothing was stored: the body removes a triple or names another graph
      data?graph=       | {'s':'a','p':'b','o':'c'}              | 400 expected ?graph=SOURCE or ?default
      """)
  void badRequestStoresNothing(String route, String body, String error) throws Exception {
    assertThat(Writable.post(Writable.at("refused", route), body).error()).startsWith(error);
    assertThat(Fixture.Sharded.GRAPH.through(View.RAW).getAll("refused")).isEmpty();
  }

  @Test
  void onlyItsOwnPagesWriteAndOnlyWhenWritesAreOn() throws Exception {
    String address = Writable.at("origins", "changes");
    String own = Writable.SERVER.address().toString().replaceFirst("/$", "");

    assertThat(
            Writable.post(Fixture.Sharded.SERVER.address() + "collections/origins/changes", FACT)
                .error())
        .isEqualTo("403 this server only reads: start it with --writes");
    for (String[] header :
        new String[][] {
          {"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}, {"Sec-Fetch-Site", "same-site"}
        }) {
      assertThat(Writable.post(address, FACT, header).error())
          .isEqualTo("403 a page from another origin may not write");
    }
    assertThat(Fixture.post(address, "text/plain", FACT).status()).isEqualTo(415);
    assertThat(Fixture.Sharded.GRAPH.getAll("origins")).isEmpty();
    assertThat(Writable.post(address, FACT, "Origin", own).json().get("inserts").asInt()).isOne();
  }

  @Test
  void tokenWritesOnlyWithinItsScope() throws Exception {
    View team = View.ofSources(List.of(), List.of("team/"));
    Map<String, Permit> tokens =
        Map.of(
            "reader",
            Permit.of("sharded"),
            "team",
            new Permit(Set.of("sharded"), team, true),
            "curator",
            new Permit(Set.of("sharded"), View.ALL, true));
    Fixture.Sharded.GRAPH.createSchema();
    try (GraphServer server =
        GraphServer.startForTenants(
            Map.of("cassandra.contact.points", Fixture.NODE.address()),
            Fixture.ANY_PORT,
            "all",
            tokens,
            Writable.WRITES)) {
      for (String line :
          """
      403 all changes {'s':'a','p':'b','o':'c'}
      403 reader changes {'s':'a','p':'b','o':'c'}
      403 team changes {'op':'delete','s':'a','p':'b','o':'c'}
      403 team changes [{'g':'team/1','s':'x','p':'b','o':'c'},{'g':'other','s':'x','p':'b','o':'c'}]
      403 team data?default {'s':'a','p':'b','o':'c'}
      403 team changes {'g':'team/1','op':'merge','s':'a','o':'c'}
      403 team data?graph=team/1 {'s':'a','p':'$triplesink alias of','o':'c'}
      200 team changes?source=team/1 [['a','b','c'],['a','b','wrong']]
      200 curator changes {'g':'team/2','op':'deny','s':'a','p':'b','o':'wrong'}
      403 team changes {'g':'team/2','op':'replace','triples':[]}
      403 team triples {'raw':true}
      """
              .lines()
              .toList()) {
        String[] words = line.split(" ", 4);
        assertThat(
                Writable.post(
                        server.address() + "keyspaces/sharded/collections/teams/" + words[2],
                        words[3],
                        "Authorization",
                        "Bearer " + words[1])
                    .error())
            .as(line)
            .startsWith(words[0]);
      }
    }
    assertThat(Fixture.Sharded.GRAPH.getAll("teams")).containsExactly(new Triple("a", "b", "c"));
  }

  @Test
  void searchAndAQuestionFindAnEntityByItsAlias() throws Exception {
    Writable.post(
        Writable.at("aliases", "changes"),
        "[{'g':'d','s':'IBM','p':'makes','o':'chips'},{'op':'merge','s':'Big Blue','o':'IBM'}]");

    assertThat(Fixture.get(Writable.at("aliases", "search?q=blue")).json().findValuesAsText("cell"))
        .containsExactly("IBM");
    assertThat(Fixture.get(Writable.at("aliases", "search?q=blue&source=d")).json().get("matches"))
        .isEmpty();
    assertThat(
            Writable.post(
                    Writable.at("aliases", "retrieve"), "{'question':'What does Big Blue make?'}")
                .json()
                .findValuesAsText("o"))
        .containsExactly("chips");
  }

  @Test
  void rawGraphCanBePutBackWithNoLoss() throws Exception {
    Writable.post(
        Writable.at("edited", "changes?source=d"),
        "[['a','see','http://x/a b'],['a','is','wrong'],{'op':'deny','s':'a','p':'is','o':'wrong'},{'op':'merge','s':'a','o':'b'}]");
    KnowledgeGraph raw = Fixture.Sharded.GRAPH.through(View.RAW);
    List<Triple> stored = raw.getAll("edited");
    String data = Writable.at("edited", "data?graph=d");

    assertThat(put(data, Fixture.get(data + "&raw=true").body()).status()).isEqualTo(200);
    assertThat(put(data, "# nothing").error()).startsWith("400 the body has no triple");
    assertThat(raw.getAll("edited")).hasSize(4).containsExactlyInAnyOrderElementsOf(stored);
  }

  @Test
  void documentThatIsPutAgainKeepsItsBlankNodes() throws Exception {
    String data = Writable.at("blanks", "data?graph=d");
    put(data, "_:a <a:p> [ <a:q> 1 ] .");
    List<Triple> first = Fixture.Sharded.GRAPH.getAll("blanks");

    put(data, "_:a <a:p> [ <a:q> 1 ] .");
    assertThat(Fixture.Sharded.GRAPH.getAll("blanks")).hasSize(2).isEqualTo(first);
  }

  @Test
  void filesOfAFormShareNoBlankNode() throws Exception {
    String part =
        "--x\r\nContent-Disposition: form-data; name=\"f\"; filename=\"f.ttl\"\r\n\r\n_:b <a:p> 1 .\r\n";
    Fixture.post(
        Writable.at("forms", "changes"),
        "multipart/form-data; boundary=x",
        part + part + "--x--\r\n");

    assertThat(Fixture.Sharded.GRAPH.getAll("forms")).hasSize(2);
  }

  private static Fixture.Answer put(String address, String turtle) throws Exception {
    return Fixture.send(
        HttpRequest.newBuilder(URI.create(address))
            .PUT(HttpRequest.BodyPublishers.ofString(turtle)),
        "Content-Type",
        "text/turtle");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jenaReplacesTheDefaultGraphAndSparesSourcesAndCorrections(boolean sourced) {
    KnowledgeGraph graph = sourced ? Fixture.Sharded.GRAPH : Fixture.GRAPH;
    Triple old = new Triple("urn:x:a", "urn:x:p", "urn:x:old");
    String collection = "replaced";
    graph.insertAll(collection, List.of(old));
    graph
        .sources(collection)
        .correct("", Correction.deny(new Triple("urn:x:a", "urn:x:p", "urn:x:wrong")));
    if (sourced) {
      graph.sources(collection).insertAll("urn:x:g", List.of(old));
    }
    try (GraphServer server =
        GraphServer.start(
            sourced ? Fixture.Sharded.SETTINGS : Fixture.SETTINGS,
            Fixture.ANY_PORT,
            null,
            Writable.WRITES)) {
      String data = server.address() + "collections/" + collection + "/data";
      GSP.service(data)
          .defaultGraph()
          .PUT(
              RDFParser.fromString("<urn:x:a> <urn:x:p> <urn:x:new>, <urn:x:wrong> .", Lang.TURTLE)
                  .toGraph());

      assertThat(GSP.service(data).defaultGraph().GET().size()).isEqualTo(sourced ? 2 : 1);
      assertThat(graph.sources(collection).find("", TriplePattern.ANY))
          .extracting(Triple::o)
          .containsExactly("urn:x:new");
    } finally {
      graph.deleteCollection(collection);
    }
  }
}
