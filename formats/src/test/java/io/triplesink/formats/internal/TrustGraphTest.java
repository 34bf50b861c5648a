package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decode;
import static io.triplesink.formats.internal.Records.decodeJson;
import static io.triplesink.formats.internal.Records.insert;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.triples;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.FormatSettings.TermEncoding;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Term;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustGraphTest {
  private static final String METADATA =
      "'metadata':{'id':'doc','metadata':[{'s':1,'p':2,'o':3}],'user':'acme','collection':'zoo'}";
  private static final String LONG =
      "'s':{'value':'ex:a','is_uri':true,'type':null},'p':{'value':'urn:b','is_uri':true,'type':''},"
          + "'o':{'value':'http://c','is_uri':false,'type':'l'}";
  private static final String SHORT =
      "'s':{'v':'ex:a','e':true},'p':{'v':'urn:b','e':true},'o':{'v':'http://c','e':false}";
  private static final String QUOTED =
      "{'s':{'t':'b','d':'n1'},'p':{'t':'i','i':'ex:says'},'g':'urn:graph:source','o':{'t':'t','tr':"
          + "{'s':{'t':'i','i':'urn:a'},'p':{'t':'i','i':'urn:b'},'o':{'t':'l','v':'023','dt':'urn:int'}}}}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{" + METADATA + "," + LONG + "}",
        "{" + METADATA + ",'triples':[{" + LONG + "}]}",
        "{" + METADATA + ",'triples':[{" + SHORT + "}]}"
      })
  void firstVersionTermsAreStoredUnchanged(String record) throws IOException {
    Entry expected =
        new Entry("acme", new Change.Insert("zoo", new Triple("ex:a", "urn:b", "http://c")));
    assertThat(decodeJson(record).entries()).containsExactly(expected);
    Object tree = new ObjectMapper().readValue(json(record), Object.class);
    assertThat(DECODER.decode(tree, Format.JSON.contentType(), ORIGIN).entries())
        .containsExactly(expected);
  }

  @Test
  void sourceEnvelopeNamesNoCollection() {
    assertThat(decodeJson("{'source':{'id':'doc'}," + LONG + "}").entries())
        .containsExactly(insert("default", "ex:a", "urn:b", "http://c"));
  }

  @Test
  void unsetListIsEmpty() {
    assertThat(decodeJson("{" + METADATA + ",'triples':null}"))
        .isEqualTo(new Decoded(List.of(), List.of(), List.of(), 0, 0, 0, List.of()));
  }

  @Test
  void sevenKeyTermsFollowTheEncoding() {
    String term =
        "{'type':'%s','iri':'%s','id':'%s','value':'%s','datatype':'','language':'%s','triple':null}";
    String record =
        json(
            "{'triples':[{'s':%s,'p':%s,'o':%s,'g':''}]}"
                .formatted(
                    term.formatted("b", "", "n1", "", ""),
                    term.formatted("i", "ex:eats", "", "", ""),
                    term.formatted("l", "", "", "clams", "EN-gb")));
    assertThat(decode(record, Format.JSON))
        .isEqualTo(
            new Decoded(
                List.of(
                    new Entry(
                        null,
                        new Change.Insert(
                            "default",
                            new Triple("_:n1", "<ex:eats>", "\"clams\"@en-GB"),
                            "",
                            new Term.Quoted(
                                new Term.Blank("n1"),
                                new Term.Iri("ex:eats"),
                                new Term.Literal("clams", null, "EN-gb"))))),
                List.of(),
                List.of(),
                0,
                0,
                0,
                List.of()));
    Decoder plain = Records.decoder(TermEncoding.PLAIN, NamedGraphs.MERGE, false);
    assertThat(triples(plain.decode(record, Format.JSON.contentType(), ORIGIN)))
        .containsExactly(new Triple("n1", "ex:eats", "clams"));
  }

  @Test
  void compactTermsQuoteTriples() {
    assertThat(triples(decodeJson(QUOTED)))
        .containsExactly(
            new Triple("_:n1", "<ex:says>", "<<( <urn:a> <urn:b> \"023\"^^<urn:int> )>>"));
  }

  @ParameterizedTest
  @CsvSource({"MERGE,zoo zoo zoo,2,0", "SKIP,zoo,0,2", "COLLECTION,urn:graph:source ex:g zoo,0,0"})
  void namedGraphsFollowTheSetting(
      NamedGraphs setting, String collections, int merged, int skipped) {
    String record =
        json(
            "{"
                + METADATA
                + ",'triples':["
                + QUOTED
                + ",{"
                + SHORT
                + ",'g':{'t':'i','i':'ex:g'}},{"
                + SHORT
                + ",'g':null}]}");
    Decoded decoded =
        Records.decoder(TermEncoding.LOSSLESS, setting, false)
            .decode(record, Format.JSON.contentType(), ORIGIN);
    assertThat(decoded.entries())
        .map(e -> e.change().collection())
        .containsExactly(collections.split(" "));
    assertThat(List.of(decoded.mergedQuads(), decoded.skippedQuads()))
        .containsExactly(merged, skipped);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'t':'x'}                               | has the type "x" in its object
      {'type':'i','iri':'','value':'urn:a'}   | has a blank iri
      {'t':'l'}                               | has no value
      {'t':'l','v':'a','ln':'en_US'}          | "en_US" is not a language tag
      {'t':'l','v':'a','ln':'en','dt':'x:y'}  | both a language and a datatype
      {'t':'t','tr':null}                     | has no triple
      {'name':'a'}                            | has a JSON object as its object
      """)
  void badTermsSayWhy(String term, String cause) {
    assertThat(decodeJson("[['a','b'," + term + "]]").problems())
        .singleElement()
        .asString()
        .contains(cause);
  }
}
