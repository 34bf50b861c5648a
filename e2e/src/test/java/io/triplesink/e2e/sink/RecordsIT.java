package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RecordsIT {
  private static final String OTTER = "http://ex.org/otter";
  private static final String EATS = "http://ex.org/eats";
  private static final String CONVERTERS = "org.apache.kafka.connect.";

  @Test
  void everyTrustGraphShapeGivesItsCells() {
    // What the lossless encoding would quote or bracket, a 1.x release stores bare.
    Triple bare = new Triple("mailto:a@ex.org", EATS, "http://ex.org/ \"é\"@fr");
    String object = "'http://ex.org/ \\'\\u00e9\\'@fr'";
    String values =
        "'s':{'value':'mailto:a@ex.org','is_uri':true,'type':null},'p':{'value':'"
            + EATS
            + "','is_uri':true,'type':''},'o':{'value':"
            + object
            + ",'is_uri':false,'type':null}";
    String brief =
        "'s':{'v':'mailto:a@ex.org','e':true},'p':{'v':'"
            + EATS
            + "','e':true},'o':{'v':"
            + object
            + ",'e':false}";
    String compact =
        "'s':{'t':'b','d':'n1'},'p':{'t':'i','i':'ex:says'},'g':'urn:graph:source','o':{'t':'t','tr':{'s':{'t':'i','i':'urn:a'},'p':{'t':'i','i':'urn:b'},'o':{'t':'l','v':'023','dt':'urn:int'}}}";
    String about =
        "'metadata':[{'s':{'v':'doc','e':true},'p':{'v':'is','e':true},'o':{'v':'not stored','e':false}}]";
    try (Sink sink = SITE.sink(1).with("named.graphs", "merge").start()) {
      sink.send(
          null,
          json("{'source':{'source':'otters.pdf','id':'doc-7','title':'Otters'}," + values + "}"));
      sink.send(
          null,
          json(
              "{'metadata':{'source':'otters.pdf','id':'doc-7','user':'acme','collection':'2'},"
                  + values
                  + "}"));
      sink.send(
          null,
          json(
              "{'metadata':{'id':'doc-7',"
                  + about
                  + ",'user':'acme','collection':'3'},\n  'triples':[{"
                  + values
                  + "}]}"));
      sink.send(null, sevenKeys("4", List.of("clams"), null));
      sink.send(
          null,
          json(
              "{'metadata':{'id':'doc-7','metadata':[],'user':'acme','collection':'5'},'triples':[{"
                  + brief
                  + "}]}"));
      sink.send(
          null,
          json(
              "{'metadata':{'id':'chunk-3','root':'doc-7','collection':'6'},'triples':[{"
                  + compact
                  + "}]}"));
      sink.send("7", json("{'s':'mailto:a@ex.org','p':'" + EATS + "','o':" + object + "}"));
      sink.drain();

      assertThat(sink.deadLetters()).isEmpty();
      List.of("default", "2", "3", "5", "7").forEach(shape -> sink.assertHolds(shape, bare));
      sink.assertHolds("4", eats("clams"));
      sink.assertHolds(
          "6", new Triple("_:n1", "<ex:says>", "<<( <urn:a> <urn:b> \"023\"^^<urn:int> )>>"));
    }
  }

  @Test
  void trustGraphExampleTakesItsLargestRecord() {
    List<String> foods = IntStream.range(0, 31_000).mapToObj(i -> "food " + i).toList();
    String largest = sevenKeys("zoo", foods, null);
    assertThat(largest.length()).isGreaterThan(10 << 20);
    String workspace = Database.newName();
    String topic = "tg.flow.triples-store." + workspace + ".default";
    try (Sink sink = SITE.sink(1).from("trustgraph").with("topics.regex", topic)) {
      sink.topic(topic, 1).send(topic, 0, null, null, largest);
      sink.start().drain();

      DB.assertHolds(workspace, FOUR, "zoo", foods.stream().map(RecordsIT::eats).toList());
    }
  }

  @Test
  void trustGraphExampleGivesEachWorkspaceAKeyspace() {
    List<String> foods = List.of("urchins", "mussels");
    String acme = Database.newName();
    String globex = Database.newName();
    UnaryOperator<String> topic = workspace -> "tg.flow.triples-store." + workspace + ".default";
    try (Sink sink = SITE.sink(1).from("trustgraph")) {
      Stream.of(acme, globex, "system_auth").forEach(name -> sink.topic(topic.apply(name), 1));
      sink.send(topic.apply(acme), 0, null, null, sevenKeys("zoo", foods, null));
      sink.send(
          topic.apply(acme),
          0,
          null,
          null,
          sevenKeys("zoo", List.of("provenance"), "urn:graph:source"));
      sink.send(topic.apply(globex), 0, null, null, sevenKeys("zoo", List.of("crabs"), null));
      sink.send(topic.apply(globex), 0, null, "zoo", null);
      sink.send(topic.apply(globex), 0, null, null, sevenKeys("zoo", List.of("clams"), null));
      sink.send(topic.apply("system_auth"), 0, null, null, sevenKeys("zoo", List.of("x"), null));
      sink.start().drain();

      DB.assertHolds(acme, FOUR, "zoo", foods.stream().map(RecordsIT::eats).toList());
      DB.assertHolds(globex, FOUR, "zoo", List.of(eats("clams")));
      assertThat(sink.deadLetters()).singleElement().asString().contains("Cassandra's own");
    }
  }

  @Test
  void trustGraphExampleTakesTheTenantOfAV23TopicFromItsRecords() {
    String user = Database.newName();
    String topic = "tg.flow.triples-store." + Database.newName();
    try (Sink sink = SITE.sink(1).from("trustgraph")) {
      sink.with("topics.regex", topic).topic(topic, 1);
      sink.send(
          topic,
          0,
          null,
          null,
          sevenKeys("zoo", List.of("clams"), null)
              .replace("\"root\"", "\"user\": \"" + user + "\", \"root\""));
      sink.start().drain();

      assertThat(sink.deadLetters()).isEmpty();
      DB.assertHolds(user, FOUR, "zoo", List.of(eats("clams")));
    }
  }

  @Test
  void trustGraphExampleFindsANewWorkspaceWithinAMinute() {
    String first = Database.newName();
    String later = Database.newName();
    try (Sink sink = SITE.sink(1).from("trustgraph").start()) {
      for (String workspace : List.of(first, later)) {
        String topic = "tg.flow.triples-store." + workspace + ".default";
        sink.topic(topic, 1).send(topic, 0, null, null, sevenKeys("zoo", List.of("clams"), null));
        await().atMost(1, MINUTES).until(() -> SITE.topics().committed(sink.name, topic) == 1);
      }
      DB.assertHolds(later, FOUR, "zoo", List.of(eats("clams")));
    }
  }

  @Test
  void tenantsFromRecordsNeverShareAKeyspace() {
    keepTenantsApart(FOUR);
  }

  @Test
  void norDoShardedTenants() {
    keepTenantsApart(Database.SHARDED);
  }

  private static void keepTenantsApart(List<String> tables) {
    String plain = Database.newName();
    String mapped = Database.newName();
    String record = json("{'collection':'zoo','user':'%s','s':'a','p':'is','o':'%s'}");
    try (Sink sink =
        SITE.sink(1)
            .on(tables)
            .with("tenant.source", "record")
            .with("tenant.pattern", "(?i)[ta].*")
            .with("tenant.keyspaces", "Acme Inc=" + mapped)) {
      sink.send(null, record.formatted("Acme Inc", "mapped"));
      sink.send(null, record.formatted(plain, "deleted"));
      sink.send(json("{'collection':'zoo','user':'" + plain + "'}"), null);
      sink.send("zoo", json("[['a','is','plain']]"), "user", plain);
      for (String refused :
          List.of(plain.toUpperCase(Locale.ROOT), mapped, "t; DROP TABLE x", "other")) {
        sink.send(null, record.formatted(refused, "refused"));
      }
      sink.tombstone("zoo");
      sink.start().drain();

      DB.assertHolds(plain, tables, "zoo", List.of(of("a is plain")));
      DB.assertHolds(mapped, tables, "zoo", List.of(of("a is mapped")));
      assertThat(sink.deadLetters())
          .zipSatisfy(
              List.of(
                  "not a lower-case",
                  "another tenant's",
                  "not a lower-case",
                  "tenant.pattern",
                  "names no tenant"),
              (letter, cause) -> assertThat(letter).contains(cause));
    }
  }

  @Test
  void rdfExampleTakesEverySyntaxByItsContentType() {
    Map<String, String> documents =
        Map.of(
            "application/n-triples", "<urn:a> <urn:b> \"c\"@fr .",
            "application/n-quads", "<urn:a> <urn:b> \"c\"@fr <urn:g> .",
            "application/trig", "<urn:g> { <urn:a> <urn:b> 'c'@fr }",
            "application/ld+json", json("{'@id':'urn:a','urn:b':{'@value':'c','@language':'fr'}}"),
            "application/rdf+xml; charset=utf-8",
                "<r:Description xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns:u='urn:' r:about='urn:a'><u:b xml:lang='fr'>c</u:b></r:Description>");
    Triple expected = new Triple("urn:a", "urn:b", "\"c\"@fr");
    try (Sink sink = SITE.sink(1).from("rdf").with("named.graphs", "merge").start()) {
      sink.send(null, "@prefix u: <urn:> . u:a u:b 'c'@fr .");
      sink.send(null, "<urn:parsed> <urn:b> 1 . <urn:broken>");
      documents.forEach(
          (type, text) -> sink.send(null, text, "content-type", type, "collection", type));
      sink.drain();

      assertThat(sink.deadLetters()).singleElement().asString().contains("offset 1");
      sink.assertHolds(sink.name, expected);
      documents.keySet().forEach(type -> sink.assertHolds(type, expected));
    }
  }

  @Test
  void stringsMapsAndStructsGiveTheSameCells() {
    String value = json("{'s':'a','p':'is','o':'b'}");
    String schema =
        json(
            "{'type':'struct','fields':[{'field':'s','type':'string'},{'field':'p','type':'string'},{'field':'o','type':'string'}]}");
    try (Sink sink = SITE.sink(1).with("header.converter", null)) {
      sink.with("value.converter", CONVERTERS + "storage.StringConverter").restart();
      sink.send("string", value);
      sink.send(null, value, "collection", "007");
      sink.drain();
      sink.with("value.converter", CONVERTERS + "json.JsonConverter").restart();
      sink.send("struct", "{\"schema\":" + schema + ",\"payload\":" + value + "}");
      sink.drain();
      sink.with("value.converter.schemas.enable", "false").restart();
      sink.send("map", value);
      sink.drain();

      List.of("string", "struct", "map").forEach(form -> sink.assertHolds(form, of("a is b")));
      assertThat(sink.deadLetters()).singleElement().asString().contains("ByteArrayConverter");
    }
  }

  private static Triple eats(String food) {
    return new Triple(OTTER, EATS, "\"" + food + "\"@en");
  }

  /** A record as TrustGraph 2.x writes it to Kafka. */
  private static String sevenKeys(String collection, List<String> foods, String graph) {
    String term =
        "{'type':'%s','iri':'%s','id':'','value':'%s','datatype':'','language':'%s','triple':null}";
    String triple =
        "{'s':%s, 'p':%s, 'o':%s, 'g':%s}"
            .formatted(
                term.formatted("i", OTTER, "", ""),
                term.formatted("i", EATS, "", ""),
                term.formatted("l", "", "%s", "en"),
                graph == null ? "null" : "'" + graph + "'");
    return json("{'metadata':{'id':'chunk-3','root':'doc-7','collection':'"
            + collection
            + "'},'triples':["
            + foods.stream().map(triple::formatted).collect(joining(","))
            + "]}")
        .replace("\":", "\": ");
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }
}
