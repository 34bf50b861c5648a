package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decode;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.split;
import static io.triplesink.formats.internal.Records.triples;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.internal.Records.Load;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.model.Triple;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A term is stored as it was written, or the user is told. */
class AsWrittenTest {
  private final List<String> notes = new ArrayList<>();

  private Load load(String text, Format format) throws IOException {
    return Records.load(text, new FileSettings(format, "", null, Map.of(), false, notes::add));
  }

  private static String describing(String properties) {
    return RdfTest.XML.formatted(
        "<r:Description r:about='urn:s'>" + properties + "</r:Description>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Up%2FDown", "a?q=%26#%23", "100%", "a#b#c", "a[1]", "a/b:", "\uE0000025"})
  void jsonLdResolvesReferencesWithoutChangingThem(String id) {
    String text =
        "{'@context':{'@base':'http://ex.org/A%20B/'},'@id':'ID','urn:p':'ID x'}".replace("ID", id);
    assertThat(triples(decode(json(text), Format.JSONLD)))
        .containsExactly(new Triple("http://ex.org/A%20B/" + id, "urn:p", id + " x"));
  }

  @Test
  void jsonLdReferenceThatIsNoIriIsNotTakenForTheBase() {
    Origin origin = new Origin(() -> "c", "", "http://ex.org/");
    String text = json("{'@id':'sea otter','urn:p':1}");
    assertThat(refusal(() -> DECODER.decode(text, Format.JSONLD.contentType(), origin)))
        .contains("http://ex.org/sea otter");
  }

  @Test
  void jsonLiteralIsUntouched() {
    String text =
        "{'@context':{'@base':'urn:b'},'urn:p':{'@type':'@json','@value':{'@language':'a %'}}}";
    assertThat(triples(decode(json(text), Format.JSONLD)).get(0).o())
        .startsWith(json("'{\\'@language\\':\\'a %\\'}'^^"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'@id':'urn:s','urn:p':['a',{'@value':'b','@language':'fr_FR'}]}",
        "{'@context':{'@language':'fr_FR'},'@id':'urn:s','urn:p':[{'@value':'a'},'b']}",
        "{'@context':{'p':{'@id':'urn:p','@container':'@language'}},'@id':'urn:g',"
            + "'@graph':{'@id':'urn:s','p':{'@none':'a','fr_FR':'b'}}}"
      })
  void jsonLdValueWithABadLanguageIsABadTriple(String text) throws IOException {
    Decoded record = decode(json(text), Format.JSONLD);
    Load file = load(json(text), Format.JSONLD);
    assertThat(triples(record))
        .isEqualTo(file.triples())
        .containsExactly(new Triple("urn:s", "urn:p", "a"));
    for (List<String> reports : List.of(record.problems(), file.reports())) {
      assertThat(reports).singleElement().asString().contains("\"fr_FR\" is not a language tag");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      JSONLD | {'urn:p':1,'nmae':2}                                      | the field "nmae" is left out
      JSONLD | {'urn:p':1,'urn:q':{'@id':'@otter'}}                      | @otter
      JSONLD | {'@context':{'q':'@verb'},'urn:p':1,'q':2}                | @verb
      RDFXML | <x:T xmlns:x='urn:x:' xmlName='a'/>                       | xmlName
      """)
  void whatASyntaxLeavesOutIsWarnedOf(Format format, String text, String warning)
      throws IOException {
    Decoded record = decode(json(text), format);
    assertThat(load(json(text), format).triples()).hasSameSizeAs(record.entries()).isNotEmpty();
    assertThat(record.warnings()).isEqualTo(notes).anyMatch(line -> line.contains(warning));
  }

  @ParameterizedTest
  @EnumSource
  void longSubtagAndSecondHashAreKept(Format format) throws IOException {
    String text = RdfTest.document(format, "http://ex.org/a#b#c").replace("EN-gb", "zh-classical");
    assertThat(load(text.replace("en-GB", "zh-classical"), format).triples())
        .containsExactly(new Triple("http://ex.org/a#b#c", "urn:x:p", "\"é\"@zh-classical"));
  }

  @Test
  void relativeReferenceMayHaveASecondHash() {
    assertThat(triples(decode("BASE <http://ex.org/a> <#b#c> <p> 'o' .", Format.TURTLE)))
        .containsExactly(new Triple("http://ex.org/a#b#c", "http://ex.org/p", "o"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "windows-1252", "UTF-16", "UTF-8"})
  void xmlIsReadInTheEncodingThatItDeclares(Charset charset) throws IOException {
    String text = "<?xml version='1.0' encoding='" + charset + "'?>" + describing("<x:p>é</x:p>");
    Triple expected = new Triple("urn:s", "urn:x:p", "é");
    for (Object value : List.of(text, text.getBytes(charset))) {
      assertThat(triples(DECODER.decode(value, Format.RDFXML.contentType(), ORIGIN)))
          .containsExactly(expected);
    }
    assertThat(Load.of(split(text.getBytes(charset), Format.RDFXML, null)).triples())
        .containsExactly(expected);
  }

  @Test
  void xmlThatDeclaresNoEncodingMustBeUtf8() {
    byte[] file = describing("<x:p>é</x:p>").getBytes(ISO_8859_1);
    assertThat(refusal(() -> split(file, Format.RDFXML, null))).contains("UTF-8");
  }

  @Test
  void shortEntityMayBeUsedOften() throws IOException {
    String text =
        "<!DOCTYPE r:RDF [<!ENTITY e 'a'>]>" + describing("<x:p>&e;</x:p>".repeat(70_000));
    assertThat(load(text, Format.RDFXML).triples()).hasSize(70_000);
  }

  @Test
  void defaultAttributeIsNeverLostSilently() {
    String text = "<!DOCTYPE r:RDF [<!ATTLIST x:T x:p CDATA 'a'>]>" + RdfTest.XML;
    assertThat(triples(decode(text.formatted("<x:T></x:T>"), Format.RDFXML))).hasSize(2);
    assertThat(refusal(() -> decode(text.formatted("<x:T/>"), Format.RDFXML))).contains("end tag");
  }

  @Test
  void xmlKeepsItsTextAndItsLines() {
    String text =
        describing(
            "<x:p x:q='a&#9;&quot;\nb'/><!--\n-->\n<x:p>&lt;&#13;\n<![CDATA[&]]>😀</x:p>"
                + "<x:p r:parseType='Literal'><x:b r:about='urn:a'>c</x:b></x:p>%s");
    assertThat(triples(decode(text.formatted(""), Format.RDFXML)))
        .map(Triple::o)
        .contains("a\t\" b", "<\r\n&😀")
        .anyMatch(cell -> cell.contains("r:about=\\\"urn:a\\\""));
    assertThat(refusal(() -> decode(text.formatted("\n<x:p r:li='a'/>"), Format.RDFXML)))
        .startsWith("line 6: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      TURTLE | <urn:s> <urn:p> '                    | a     | ' .
      TRIG   | { <urn:s> <urn:p> <urn:              | a     | > }
      RDFXML | <x:T xmlns:x='urn:x:'><x:p>          | a     | </x:p></x:T>
      RDFXML | <x:T xmlns:x='urn:x:' x:p='          | a     | '/>
      RDFXML | <x:T xmlns:x='urn:x:' xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\
      <x:p r:parseType='Literal'> | <b>aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa</b> | </x:p></x:T>
      """)
  void hugeTermEndsTheFileAtTheLimit(Format format, String before, String part, String after) {
    byte[] file = (before + part.repeat((17 << 20) / part.length()) + after).getBytes(UTF_8);
    assertThat(refusal(() -> split(file, format, null))).isEqualTo("line 1: " + Limits.TOO_LONG);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      RDFXML | @prefix x: <urn:x:> .                                             | --format turtle
      RDFXML | <urn:s> a <urn:T> .                                               | --format turtle
      TURTLE | <?xml version='1.0'?><a/>                                         | --format rdfxml
      RDFXML | {'@context':{}}                                                   | --format jsonld
      TURTLE | <!DOCTYPE html>                                                   | a web page
      RDFXML | Prefix(:=<urn:x:>)                                                | save it as RDF/XML
      RDFXML | <Ontology xmlns='http://www.w3.org/2002/07/owl#' ontologyIRI='a'/> | OWL/XML
      RDFXML | <Ontology xmlns='http://www.w3.org/2002/07/owl#'><Declaration/></Ontology> | OWL/XML
      """)
  void documentInAnotherFormatSaysWhatToDo(Format format, String text, String advice) {
    assertThat(refusal(() -> load(json(text), format))).contains(advice);
    assertThat(refusal(() -> decode(json(text), format))).contains(advice);
  }

  @Test
  void linesInAnotherFormatSayWhatToDo() throws IOException {
    assertThat(load("# a\n@prefix x: <urn:x:> .", Format.NTRIPLES).reports()).hasSize(1);
    assertThat(notes).singleElement().asString().contains("--format turtle");
  }

  @ParameterizedTest
  @EnumSource
  void emptyFileIsNoError(Format format) throws IOException {
    for (String text : List.of("", "\uFEFF\r\n")) {
      assertThat(load(text, format)).isEqualTo(new Load(List.of(), List.of()));
    }
  }
}
