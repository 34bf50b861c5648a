package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decodeJson;
import static io.triplesink.formats.internal.Records.insert;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.triples;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.FormatSettings.TermEncoding;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'collection':'zoo','s':'a','p':'b','o':'c'}",
        "{'subject':'a','predicate':'b','object':'c','score':[{'s':1}],'collection':'zoo'}",
        "\uFEFF{'Collection':'zoo','HEAD':'a','Relation':'b','tail':'c'}\r\n\r\n",
        "{'triples':[['a','b','c']],'subject':'a mail','metadata':{'collection':'zoo'}}",
        "{'collection':'zoo','metadata':{'collection':'x'},'triples':[{'s':'a','p':'b','o':'c'}]}",
        "{'collection':'x','triples':[{'collection':'zoo','s':'a','p':'b','o':'c'}]}",
        "[{'collection':'zoo','s':'a','S':'a','p':'b','o':'c','id':1,'id':2}]",
        "{'collection':'zoo','triples':null,'op':null,'s':'a','subject':null,'p':'b','o':'c'}",
        "{'triples':[]}\n{'collection':'zoo','op':'insert','s':'a','p':'b','o':'c'}"
      })
  void everyFormGivesTheSameTriple(String record) {
    assertThat(Records.bare(decodeJson(record)))
        .isEqualTo(
            new Decoded(
                List.of(insert("zoo", "a", "b", "c")), List.of(), List.of(), 0, 0, 0, List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ``                                        | the record is empty
      ` `                                       | the record is empty
      null                                      | the record is null
      {'text':'a'}                              | has neither a subject
      {'triples':null}                          | has neither a subject
      {'triples':'a'}                           | has text as its triples
      {'s':'a','p':'b','o':null}                | the record has no object
      {'s':'a','p':'b','o':['c']}               | has an array as its object
      {'s':'a','subject':'x','p':'b','o':'c'}   | gives its subject twice
      {'triples':[],'TRIPLES':[]}               | gives its triples twice
      {'s':'a','p':'b','o':'c','triples':[]}    | has both
      {'op':'up','triples':[]}               | has the op
      {'collection':7,'triples':[]}             | has a number as its collection
      {'collection':' ','triples':[]}           | the collection is blank
      {'user':7,'triples':[]}                   | has a number as its user
      {'s':'a','p':'b','o':'c'} }               | line 1, column 27: malformed JSON
      [['a','b','c'],                           | malformed JSON
      """)
  void badRecordsSayWhy(String record, String cause) {
    assertThat(refusal(() -> decodeJson(record))).contains(cause).doesNotContain("Source:");
  }

  @Test
  void scalarsAreStoredAsWritten() {
    assertThat(triples(decodeJson("[[1.50,true,-0],[' a ',1E+3,'']]")))
        .containsExactly(new Triple("1.50", "true", "-0"), new Triple(" a ", "1E+3", ""));
  }

  @Test
  void badTriplesSpareTheOthers() {
    Decoded decoded =
        decodeJson("{'triples':[[' ','b','c'],['a','b','c'],[1,2,3,4],['a','b','\\ud800']]}");
    assertThat(decoded.entries()).containsExactly(insert("default", "a", "b", "c"));
    assertThat(decoded.problems())
        .containsExactly(
            "triple 1 cannot be stored: the subject is blank",
            "triple 3 has 4 elements, expected subject, predicate and object",
            "triple 4 cannot be stored: the object holds a lone surrogate (U+D800), which UTF-8 cannot store");
  }

  @Test
  void problemsAreCappedButCounted() {
    Decoded decoded = decodeJson("[" + "[],".repeat(149) + "[]]");
    assertThat(decoded.problems()).hasSize(101).endsWith("and 50 more");
    assertThat(decoded.badTriples()).isEqualTo(150);
  }

  @Test
  void deleteRemovesEveryTripleOfTheBatch() {
    assertThat(decodeJson("{'triples':[['a','b','c']],'op':'DELETE','user':'Acme'}").entries())
        .containsExactly(
            new Entry("Acme", new Change.Removal("default", new Triple("a", "b", "c"))));
  }

  @Test
  void userIsIgnoredWithoutTenants() {
    Decoder decoder = Records.decoder(TermEncoding.LOSSLESS, NamedGraphs.MERGE, false);
    assertThat(
            decoder
                .decode(
                    json("{'user':{},'s':'a','p':'b','o':'c'}"), Format.JSON.contentType(), ORIGIN)
                .entries())
        .containsExactly(insert("default", "a", "b", "c"));
  }

  @Test
  void originIsAskedOnlyIfTheRecordNamesNoCollection() {
    Origin origin = new Origin(() -> Decoder.text("the header", 7), "", null);
    assertThat(
            DECODER
                .decode(
                    json("{'collection':'c','triples':[[1,2,3]]}"),
                    Format.JSON.contentType(),
                    origin)
                .entries())
        .hasSize(1);
    assertThat(refusal(() -> DECODER.decode("[[1,2,3]]", Format.JSON.contentType(), origin)))
        .startsWith("the header arrived as Integer")
        .endsWith("ByteArrayConverter");
  }

  @Test
  void treesOfEverySizeEnd() {
    for (int size = 0; size < 40; size++) {
      Object tree = Collections.nCopies(size, List.of("a", "b", "c"));
      assertThat(DECODER.decode(tree, Format.JSON.contentType(), ORIGIN).entries()).hasSize(size);
    }
  }

  @Test
  void treesHoldOnlyWhatJsonCan() {
    Object tree =
        Map.of(
            "at",
            new Date(0),
            "triples",
            List.of(
                List.of(7L, false, new BigDecimal("0.000000010")), List.of("a", "b", new Date(0))));
    Decoded decoded = DECODER.decode(tree, Format.JSON.contentType(), ORIGIN);
    assertThat(triples(decoded)).containsExactly(new Triple("7", "false", "0.000000010"));
    assertThat(decoded.problems())
        .singleElement()
        .asString()
        .startsWith("triple 2 has a Java Date");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16,looks like UTF-16",
    "UTF-16LE,looks like UTF-16",
    "UTF-16BE,looks like UTF-16",
    "ISO-8859-1,not UTF-8 at byte 8"
  })
  void otherEncodingsAreRefusedByName(Charset charset, String cause) {
    byte[] record = json("[[1,2,'é']]").getBytes(charset);
    assertThat(refusal(() -> DECODER.decode(record, Format.JSON.contentType(), ORIGIN)))
        .contains(cause);
  }
}
