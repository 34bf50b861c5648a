package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What other tools produce, sent as it is in one record. */
@Tag("slow")
class InputsIT {
  private static final String TYPE = "Content-Type";
  private static final String XML =
      """
      <?xml version="1.0" encoding="%s"?>
      <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:u="urn:">
        <r:Description r:about="%s"><u:name>Café</u:name></r:Description>
      </r:RDF>
      """;

  @Test
  void rdfIsStoredAsWrittenOrReported() {
    try (Sink sink = SITE.sink(1).with("value.format", "rdfxml").start()) {
      sink.send(
          "escaped",
          json("{'@context':{'@base':'http://ex.org/band/'},'@id':'Up%2FDown','urn:name':'x'}"),
          TYPE,
          "application/ld+json");
      sink.send(
          "odd",
          json(
              "{'@id':'urn:a','urn:name':[{'@value':'otter','@language':'en'},"
                  + "{'@value':'loutre','@language':'fr_FR'}]}"),
          TYPE,
          "application/ld+json");
      sink.send("long", "<urn:a> <urn:name> \"水\"@zh-classical .", TYPE, "application/n-triples");
      sink.send("hashes", XML.formatted("UTF-8", "http://ex.org/a#b#c"));
      sink.send("turtle", "@prefix u: <urn:> . u:a a u:Class .");
      byte[] latin = XML.formatted("ISO-8859-1", "urn:a").getBytes(ISO_8859_1);
      SITE.producer().send(new ProducerRecord<>(sink.name, "latin".getBytes(UTF_8), latin));
      sink.drain();

      assertThat(sink.deadLetters())
          .satisfiesExactly(
              cause -> assertThat(cause).containsIgnoringCase("fr_FR"),
              cause -> assertThat(cause).contains("turtle"));
      sink.assertHolds("escaped", of("http://ex.org/band/Up%2FDown urn:name x"));
      sink.assertHolds("odd", of("urn:a urn:name \"otter\"@en"));
      sink.assertHolds("long", of("urn:a urn:name \"水\"@zh-classical"));
      sink.assertHolds("hashes", of("http://ex.org/a#b#c urn:name Café"));
      sink.assertHolds("latin", of("urn:a urn:name Café"));
    }
  }

  @Test
  void knownShapesNeedNoSettingsAndOthersFollowTheirFields() {
    Triple otter = of("otter eats clams");
    try (Sink sink = SITE.sink(1).start()) {
      sink.send(
          "envelope",
          json(
              "{'schema':{'type':'struct','fields':[]},'payload':{'s':'otter','p':'eats','o':'clams'}}"));
      sink.send(
          "relations",
          json(
              "{'entities':['otter','clams'],'edges':['eats'],'relations':[['otter','eats','clams']]}"));
      sink.send("csv", "Object;Subject;Predicate\nclams;otter;eats\n", TYPE, "text/csv");
      sink.drain();
      sink.with("fields.triples", "/found")
          .with("fields.subject", "/who")
          .with("fields.predicate", "/does")
          .with("fields.object", "/what/name")
          .with("cells.trim", "true")
          .restart();
      sink.send(
          "mapped", json("{'found':[{'who':' otter ','does':'eats','what':{'name':'clams'}}]}"));
      sink.drain();

      assertThat(sink.deadLetters()).isEmpty();
      for (String collection : new String[] {"envelope", "relations", "csv", "mapped"}) {
        sink.assertHolds(collection, otter);
      }
    }
  }

  private static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }
}
