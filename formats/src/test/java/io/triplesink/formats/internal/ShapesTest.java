package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decodeJson;
import static io.triplesink.formats.internal.Records.insert;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.triples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShapesTest {
  private static final Triple OTTER = new Triple("otter", "eats", "clams");

  private static Decoder decoder(String settings) {
    return new Decoder(new Settings(Records.settings(settings)), true);
  }

  private static Decoded otter(String collection, String source) {
    Change change = new Change.Insert(collection, OTTER, source == null ? "" : source);
    return new Decoded(List.of(new Entry(null, change)), List.of(), List.of(), 0, 0, 0, List.of());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      LangChain  | a.pdf | {'nodes':[{'id':'otter','type':'Animal','properties':{}}],\
      'relationships':[{'source':{'id':'otter','type':'Animal','properties':{}},\
      'target':{'id':'clams','type':'Food','properties':{}},'type':'eats','properties':{}}],\
      'source':{'id':null,'metadata':{'source':'a.pdf'},'page_content':'x','type':'Document'}}
      LlamaIndex | n-1   | {'nodes':{'otter':{'label':'entity','embedding':[0.1],'name':'otter'}},\
      'relations':{'otter_eats_clams':{'label':'eats','source_id':'otter','target_id':'clams',\
      'properties':{'triplet_source_id':'n-1'}}},'triplets':[['otter','eats','clams']]}
      LightRAG   | doc-1 | {'chunks':[],'entities':[{'entity_name':'otter'}],'relationships':[{\
      'src_id':'otter','tgt_id':'clams','description':'x','keywords':'eats','source_id':'doc-1'}]}
      GraphRAG   |       | [{'id':'1f','human_readable_id':0,'source':'otter','target':'clams',\
      'description':'eats','weight':1.0,'combined_degree':2,'text_unit_ids':['a','b']}]
      GraphRAG   |       | {'relationships':[{'source':'otter','target':'clams','description':'eats'}]}
      KGGen      |       | {'entities':['otter'],'edges':['eats'],'relations':[['otter','eats','clams']]}
      CoreNLP    | d     | {'docId':'d','sentences':[{'index':0,'openie':[]},{'index':1,'openie':[{\
      'subject':'otter','subjectSpan':[0,1],'relation':'eats','object':'clams'}],'tokens':[]}]}
      HippoRAG   | 7     | {'docs':[{'idx':7,'extracted_triples':[['otter','eats','clams']]}]}
      HippoRAG   | c-1   | {'idx':'c-1','passage':'x','extracted_triples':[['otter','eats','clams']]}
      REBEL      |       | [{'head':'otter','type':'eats','tail':'clams'}]
      REBEL      |       | {'triples':[{'Head':'otter','Type':'eats','Tail':'clams'}]}
      REBEL      |       | {'relations':[],'triplets':[{'head':'otter','type':'eats','tail':'clams'}]}
      an edge    |       | {'source':'otter','relation':'eats','target':'clams','description':'x'}
      Connect    |       | {'schema':{},'payload':{'s':'otter','p':'eats','o':'clams'}}
      Connect    |       | {'schema':{},'payload':{'triples':[['otter','eats','clams']]}}
      Connect    |       | {'schema':{},'payload':{'relations':[['otter','eats','clams']]}}
      """)
  void toolsNeedNoSettings(String tool, String source, String record) throws IOException {
    assertThat(Records.bare(decodeJson(record))).isEqualTo(otter("default", source));
    Object tree = new ObjectMapper().readValue(json(record), Object.class);
    assertThat(DECODER.decode(tree, null, ORIGIN)).isEqualTo(decodeJson(record));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      default |   | fields.subject=/a/b | {'a':{'b':'otter'},'s':'x','p':'eats','o':'clams'}
      default |   | fields.subject=who fields.object=/a~1b/1 | {'who':'otter','p':'eats','a/b':[0,'clams']}
      default |   | fields.subject=3 fields.object=1 | {'triples':[['clams','eats','otter',0.9]]}
      default |   | fields.triples=/m/* | {'m':{'k':['otter','eats','clams']},'triples':[[1,2,3]]}
      default |   | fields.triples=/m fields.subject=/a | {'s':'otter','p':'eats','o':'clams'}
      zoo     | 1 | fields.triples=/a/*/b fields.source=/n fields.collection=/in | \
      {'n':0,'in':'zoo','collection':'x','a':[{'n':1,'b':[['otter','eats','clams']]}]}
      zoo     | 2 | fields.source=/n fields.collection=/in | \
      {'n':0,'in':'x','relations':[{'n':2,'in':'zoo','head':'otter','type':'eats','tail':'clams'}]}
      default |   | fields.triples=/m | {'schema':{},'payload':{'m':[['otter','eats','clams']]}}
      default |   | cells.trim=true | [[' otter\u00a0',{'t':'l','v':' eats'},{'v':'clams ','e':false}]]
      """)
  void settingsServeOtherShapes(String collection, String source, String settings, String record)
      throws IOException {
    assertThat(decoder(settings).decode(json(record), null, ORIGIN))
        .isEqualTo(otter(collection, source));
    FileSettings file =
        new FileSettings(Format.JSON, "", null, Records.settings(settings), false, note -> {});
    assertThat(Records.load(json(record), file).triples()).containsExactly(OTTER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'s':'otter','p':'eats','o':'clams','relations':[[1,2,3]],'schema':{},'payload':[[1,2,3]]}",
        "{'triples':[['otter','eats','clams']],'relationships':[[1,2,3]]}",
        "{'head':'otter','relation':'eats','type':'x','tail':'clams'}",
        "{'triples':[{'s':'otter','p':'eats','o':'clams','triples':[[1,2,3]]}]}",
        "{'metadata':{},'triples':null,'relations':[[1,2,3]]} [['otter','eats','clams']]"
      })
  void usualNamesWinOverShapes(String record) {
    assertThat(Records.bare(decodeJson(record))).isEqualTo(otter("default", null));
    assertThat(Records.bare(decodeJson(record + "{'relations':[]}")))
        .isEqualTo(otter("default", null));
  }

  @Test
  void shapesKeepTheirCollectionTenantAndOp() {
    String record =
        "{'schema':{},'payload':{'op':'delete','user':'u','collection':'zoo',"
            + "'relations':[['otter','eats','clams']]}}";
    assertThat(decodeJson(record).entries())
        .containsExactly(new Entry("u", new Change.Removal("zoo", OTTER)));
  }

  @Test
  void partOfARecordKeepsItsCollectionAndOp() {
    String list = "'extracted_triples':[['otter','eats','clams']]";
    String record =
        "{'collection':'farm','docs':[{'collection':'zoo','op':'delete',%s},{%s}]}"
            .formatted(list, list);
    assertThat(decodeJson(record).entries())
        .map(Entry::change)
        .containsExactly(new Change.Removal("zoo", OTTER), new Change.Insert("farm", OTTER));
  }

  @Test
  void batchInAnotherLetterCaseIsFoundAmongManyFields() {
    StringBuilder record = new StringBuilder("{'Triples':[['otter','eats','clams'],{'s':1}]");
    for (int i = 0; i < 100; i++) {
      record.append(",'k").append(i).append("':0");
    }
    Decoded decoded = decodeJson(record + "}");
    assertThat(triples(decoded)).containsExactly(OTTER);
    assertThat(decoded.problems()).hasSize(1);
  }

  @Test
  void badElementOfAShapeSparesTheOthers() {
    Decoded decoded =
        decodeJson(
            "[['a','b','c'],{'relationships':[{'src_id':1,'tgt_id':2},"
                + "{'src_id':1.50,'keywords':2,'tgt_id':3}]}]");
    assertThat(decoded.entries())
        .containsExactly(insert("default", "a", "b", "c"), insert("default", "1.50", "2", "3"));
    assertThat(decoded.problems())
        .singleElement()
        .asString()
        .startsWith("triple 2 has no predicate at \"/keywords\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'text':'a','facts':[]}                         | its fields are 'text', 'facts' | fields.triples
      {'s':1,'verb':2,'o':3}                          | its fields are 's', 'verb', 'o'| fields.predicate
      {'s':{'name':1},'p':2,'o':3}                    | a JSON object as its subject   | fields.subject
      {'action':'undo','payload':{'s':1,'p':2,'o':3}} | 'action', 'payload'            | fields.triples
      {'source':1,'target':2,'type':3,'description':4}| 'type', 'description'          | fields.predicate
      {'subject':1,'relation':2,'target':3,'source':4}| 'target', 'source'             | fields.object
      {'schema':{},'payload':null}                    | 'schema', 'payload'            | fields.triples
      {'sentences':[{'tokens':[]}]}                   | its fields are 'sentences'     | fields.triples
      """)
  void refusalListsTheFieldsAndTheSetting(String record, String fields, String setting) {
    assertThat(refusal(() -> decodeJson(record))).contains(json(fields), setting);
  }

  @Test
  void mappingInTheContentTypeReplacesAllOfTheSettings() {
    Decoder decoder = decoder("fields.object=/x");
    String record = json("{'a':'otter','p':'eats','o':'clams','x':'y'}");
    assertThat(triples(decoder.decode(record, "application/json; fields.subject=\"/a\"", ORIGIN)))
        .containsExactly(OTTER);
    assertThat(refusal(() -> decoder.decode(record, "application/json;cells.trim=2", ORIGIN)))
        .contains("Content-Type", "cells.trim");
  }

  @Test
  void trimSparesOtherTermsAndReachesTombstones() {
    Decoder decoder = decoder("cells.trim=true");
    assertThat(
            triples(decoder.decode("<urn:s> <urn:p> ' urn:o ', ' a '@en .", "text/turtle", ORIGIN)))
        .map(Triple::o)
        .containsExactly("\"urn:o\"", "\" a \"@en");
    assertThat(
            decoder.tombstone(
                Map.of("collection", "c", "s", " otter", "p", "eats", "o", "clams "), ORIGIN))
        .isEqualTo(new Entry(null, new Change.Removal("c", OTTER)));
  }

  @Test
  void malformedPointerIsRefusedAtTheStart() {
    assertThatIllegalArgumentException().isThrownBy(() -> decoder("fields.subject=0"));
    assertThatIllegalArgumentException().isThrownBy(() -> decoder("fields.subject=/a~"));
  }

  @Test
  void mappedRecordIsBounded() {
    String record = "{'relations':[],'x':[" + "0,".repeat(Limits.MAPPED_VALUES) + "0]}";
    assertThat(refusal(() -> decodeJson(record))).contains("1000000 JSON values");
  }
}
