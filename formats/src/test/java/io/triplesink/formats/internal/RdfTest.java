package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decode;
import static io.triplesink.formats.internal.Records.insert;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.split;
import static io.triplesink.formats.internal.Records.triples;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.internal.Records.Load;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.FormatSettings.TermEncoding;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.model.Triple;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RdfTest {
  static final String XML =
      "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns:x='urn:x:'>%s</r:RDF>";

  static String document(Format format, String subject) {
    return json(
        switch (format) {
          case NTRIPLES, NQUADS, TURTLE -> "<%s> <urn:x:p> 'é'@EN-gb .".formatted(subject);
          case TRIG -> "{ <%s> <urn:x:p> 'é'@EN-gb }".formatted(subject);
          case JSONLD ->
              "{'@id':'%s','urn:x:p':{'@value':'é','@language':'EN-gb'}}".formatted(subject);
          case RDFXML ->
              XML.formatted(
                  "<r:Description r:about='"
                      + subject
                      + "'><x:p xml:lang='EN-gb'>é</x:p></r:Description>");
          case CSV -> "%s,urn:x:p,'''é''@en-GB'".formatted(subject);
          case TSV -> "%s\turn:x:p\t'é'@en-GB".formatted(subject);
          case GRAPHML ->
              "<graphml><edge source='%s' target='&quot;é&quot;@en-GB'><data key='label'>urn:x:p</data></edge></graphml>"
                  .formatted(subject);
          case JSON -> "[['%s','urn:x:p',{'t':'l','v':'é','ln':'EN-gb'}]]".formatted(subject);
        });
  }

  @ParameterizedTest
  @EnumSource
  void everySyntaxGivesTheSameCellsAsRecordAndFile(Format format) throws IOException {
    String text = "\uFEFF" + document(format, "urn:x:s") + "\r\n\r\n";
    Triple expected = new Triple("urn:x:s", "urn:x:p", "\"é\"@en-GB");
    assertThat(triples(decode(text, format))).containsExactly(expected);
    assertThat(Load.of(split(text.getBytes(UTF_8), format, null)))
        .isEqualTo(new Load(List.of(expected), List.of()));
  }

  @ParameterizedTest
  @EnumSource(names = {"TURTLE", "TRIG", "JSONLD", "RDFXML"})
  void relativeIriNeedsABase(Format format) {
    String text = document(format, "otter");
    assertThat(refusal(() -> decode(text, format)))
        .containsIgnoringCase("relative")
        .contains("otter");
    Origin origin = new Origin(() -> "c", "", "http://ex.org/zoo/");
    assertThat(triples(DECODER.decode(text, format.contentType(), origin)))
        .map(Triple::s)
        .containsExactly("http://ex.org/zoo/otter");
  }

  @ParameterizedTest
  @EnumSource(
      names = {"JSON", "CSV", "TSV", "GRAPHML"},
      mode = EnumSource.Mode.EXCLUDE)
  void illegalIriIsNeverDroppedSilently(Format format) {
    assertThat(refusal(() -> decode(document(format, "http://ex.org/a b"), format)))
        .contains("ex.org/a");
  }

  @Test
  void documentsScopeTheirBlankNodes() {
    String text = "_:0 <urn:p> [] .";
    Triple first = triples(decode(text, Format.TURTLE)).get(0);
    Triple other =
        triples(
                DECODER.decode(
                    text, Format.TURTLE.contentType(), new Origin(() -> "c", "topic/0/1", null)))
            .get(0);
    assertThat(triples(decode(text, Format.TURTLE))).containsExactly(first);
    assertThat(List.of(first.s(), first.o(), other.s(), other.o())).doesNotHaveDuplicates();
  }

  @Test
  void lineFormatsKeepTheirBlankNodes() {
    Decoder decoder = Records.decoder(TermEncoding.LOSSLESS, NamedGraphs.COLLECTION, false);
    assertThat(
            decoder
                .decode(
                    "_:a <urn:p> _:b <ex:g> .\n_:a <urn:p> _:c .",
                    Format.NQUADS.contentType(),
                    ORIGIN)
                .entries())
        .containsExactly(
            insert("ex:g", "_:a", "urn:p", "_:b"), insert("default", "_:a", "urn:p", "_:c"));
  }

  @Test
  void jsonLdComesAsATreeAndKeepsDirections() {
    Object tree =
        Map.of(
            "@id",
            "urn:s",
            "urn:p",
            List.of(7, Map.of("@value", "a", "@language", "ar", "@direction", "rtl")));
    assertThat(triples(DECODER.decode(tree, Format.JSONLD.contentType(), ORIGIN)))
        .map(Triple::o)
        .containsExactlyInAnyOrder(
            "\"7\"^^<http://www.w3.org/2001/XMLSchema#integer>", "\"a\"@ar--rtl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      JSONLD   | {'s':'a','p':'b','o':'c'}             | states no triple
      JSONLD   | {'urn:p':1,'urn:p':2}                 | Duplicate field
      JSONLD   | {'urn:p':1} {'urn:p':2}               | more after the first
      JSONLD   | {'@id':7}                             | @id
      TURTLE   | <urn:s> <urn:p> 1 . <urn:s> x:p 2 .   | line 1, column 29: Undefined prefix
      TURTLE   | <urn:s> <urn:p> <<( 1 <urn:p> 2 )>> . | line 1
      RDFXML   | <a><b></a>                            | line 1, column 9: The element type
      """)
  void badDocumentsSayWhy(Format format, String text, String cause) {
    assertThat(refusal(() -> decode(json(text), format))).contains(cause);
  }

  @Test
  void noFileIsRead(@TempDir Path folder) throws IOException {
    refusesToRead(
        Files.writeString(folder.resolve("context"), json("{'@context':{}}")).toUri().toString());
  }

  @Test
  void noUrlIsRead() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.sendResponseHeaders(404, -1);
          exchange.close();
        });
    server.start();
    try {
      refusesToRead("http://127.0.0.1:" + server.getAddress().getPort() + "/context");
    } finally {
      server.stop(0);
    }
    assertThat(requests).hasValue(0);
  }

  private static void refusesToRead(String url) {
    for (String context :
        List.of("'%s'", "{'@import':'%s'}", "{'p':{'@id':'urn:p','@context':'%s'}}")) {
      String text = json("{'@context':" + context.formatted(url) + ",'urn:p':1}");
      assertThat(refusal(() -> decode(text, Format.JSONLD))).contains("is never fetched");
    }
    for (String doctype :
        List.of("[<!ENTITY e SYSTEM 'URL'>]", "SYSTEM 'URL'", "[<!ENTITY % d SYSTEM 'URL'> %d;]")) {
      assertThat(
              refusal(() -> decode(withEntity(doctype.replace("URL", url), "&e;"), Format.RDFXML)))
          .contains("is never read");
    }
  }

  static String withEntity(String doctype, String text) {
    return "<!DOCTYPE r:RDF "
        + doctype
        + ">"
        + XML.formatted("<r:Description r:about='urn:s'><x:p>" + text + "</x:p></r:Description>");
  }

  @Test
  void internalEntitiesAreExpanded() {
    assertThat(triples(decode(withEntity("[<!ENTITY e 'clams'>]", "&e;"), Format.RDFXML)))
        .map(Triple::o)
        .containsExactly("clams");
  }
}
