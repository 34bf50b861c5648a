package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.codec.Splitter;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A triple's other fields, and an extractor's entities. Each file is also read as it is cut. */
class PropertiesTest {
  private static final Destination SHARDS =
      new Destination() {
        @Override
        public boolean keepsSources(String tenant) {
          return true;
        }

        @Override
        public boolean keepsProperties(String tenant) {
          return true;
        }

        @Override
        public void check(Decoded.Entry entry) {}
      };

  private static final Origin ORIGIN = new Origin(() -> "c", "", null, GivenSource.NONE, SHARDS);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      JSON    | | {'g':'d','s':'a','p':'b','o':'c','confidence':0.90,'type':'x','no':null,'properties':{'by':['m']}} | a b c d {'by':['m'],'confidence':0.90,'type':'x'}
      JSON    | | {'text':'t','user':'u','triples':[{'s':'a','p':'b','o':'c','ok':true},['a','b','d']]} | a b c  {'ok':true}; a b d  {}
      JSON    | fields.properties=Sure,x | {'s':'a','p':'b','o':'c','sure':1,'other':2} | a b c  {'sure':1}
      JSON    | fields.properties=none | {'s':'a','p':'b','o':'c','sure':1} | a b c  {}
      JSON    | fields.subject=who fields.source=doc | {'who':'a','p':'b','o':'c','doc':'d','n':1} | a b c d {'n':1}
      JSON    | | {'s':'a','p':'b','o':'c','claims':[{'source':'','properties':{}},{'source':'d','properties':{'n':1}}]} | a b c  {}; a b c d {'n':1}
      JSON    | | {'relationships':[{'source':{'id':'a'},'type':'b','target':{'id':'c'},'properties':{'n':1}}]} | a b c  {'n':1}
      JSON    | | {'relationships':[{'src_id':'a','keywords':'b','tgt_id':'c','source_id':'d<SEP>e','weight':2.0}]} | a b c d {'weight':2.0}; a b c e {'weight':2.0}
      JSON    | | {'relations':{'k':{'source_id':'a','label':'b','target_id':'c','properties':{'file_name':'d'}}}} | a b c d {'file_name':'d'}
      JSON    | | [{'source':'a','description':'b','target':'c','weight':9}] | a b c  {'weight':9}
      CSV     | | s,p,o,g,n,zip,ok,none,~a,b,c,d,1e-05,007,TRUE,, | a b c d {'n':0.00001,'ok':true,'zip':'007'}
      CSV     | | s,p,o,a,b,id~a,b,c,.9,1.5E3,12e3 | a b c  {'a':0.9,'b':1.5E+3,'id':'12e3'}
      JSON    | | {'s':'a','p':'b','o':'c','properties':'{\\'n\\':1}'} | a b c  {'n':1}
      JSON    | | [{'op':'deny','s':'a','p':'b c','o':'d','why':'x'},{'g':'e','op':'Merge','s':'a','o':'b'}] | a $triplesink denies 3 b c d  {'why':'x'}; a $triplesink alias of b e {}
      CSV     | | op,s,p,o~ merge ,a,,b | a $triplesink alias of b  {}
      CSV     | | :START_ID,:TYPE,:END_ID,since:int~a,b,c,1999 | a b c  {'since':1999}
      CSV     | | s,p,o,properties~a,b,c,'{''n'':1}' | a b c  {'n':1}
      GRAPHML | | <graphml><graph><edge source='a' target='c'><data key='keywords'>b</data><data key='source_id'>d</data><data key='weight'>2.0</data></edge></graph></graphml> | a b c d {'weight':2.0}
      JSON    | entities=true | {'nodes':[{'id':'a','type':'T','properties':{'description':'D'}}],'relationships':[],'source':{'metadata':{'source':'d'}}} | a type T d {}; a description D d {}
      JSON    | entities=true | {'entities':[{'entity_name':'a','entity_type':'T','description':'','source_id':'d'}],'relationships':[]} | a type T d {}
      JSON    | entities=true | {'nodes':{'k':{'label':'text_chunk','text':'t'},'a':{'name':'a','label':'T','properties':{'file_name':'d'}}},'relations':{}} | a type T d {}
      JSON    | entities=true | {'type':'entity','name':'a','entityType':'T','observations':['D','E']} | a type T  {}; a description D  {}; a description E  {}
      JSON    | entities=true | {'id':'1','title':'a','type':'T','description':'D'} | a type T  {}; a description D  {}
      JSON    | entities=true | {'entities':['a',{'name':'a','type':'T'}],'triples':[['a','b','c']]} | a b c  {}; a type T  {}
      GRAPHML | entities=true | <graphml><graph><node id='a'><data key='entity_type'>T</data><data key='source_id'>d</data></node><node id='b'/></graph></graphml> | a type T d {}
      """)
  void recordGivesItsClaims(Format format, String settings, String text, String expected)
      throws IOException {
    byte[] record = json(text).replace('~', '\n').getBytes(UTF_8);
    Map<String, String> given = Records.settings(settings);
    List<String> cut = new ArrayList<>();
    Splitter.split(
        new ByteArrayInputStream(record),
        new FileSettings(format, "", null, given, false, note -> {}),
        piece -> false,
        piece ->
            cut.addAll(
                claims(decoder(Map.of()).decode(piece.value(), piece.contentType(), ORIGIN))));

    assertThat(claims(decoder(given).decode(record, format.contentType(), ORIGIN)))
        .isEqualTo(cut)
        .containsExactly(json(expected).split("; "));
  }

  @Test
  void fieldsThatAreNotKeptAreNamed() {
    Decoded decoded =
        Records.decodeJson(
            "{'s':'a','p':'b','o':'c','sure':1,'properties':{'by':'m'},'spans':[1]}");

    assertThat(decoded.entries()).containsExactly(Records.insert("default", "a", "b", "c"));
    assertThat(decoded.leftOut()).containsExactly("sure", "by");
    assertThat(decoded.warnings()).singleElement().asString().contains("\"spans\" holds a list");
  }

  @Test
  void metadataThatMeansNothingIsNamed() {
    String triple = "{'s':'a','p':'b','o':'c','metadata':%s}";
    assertThat(Records.decodeJson(triple.formatted("{'page':3}")).warnings())
        .singleElement()
        .asString()
        .contains("metadata");
    assertThat(Records.decodeJson(triple.formatted("{'collection':'c'}")).warnings()).isEmpty();
  }

  @Test
  void propertiesThatCannotBeKeptMakeABadTriple() {
    String record =
        "[{'s':'a','p':'b','o':'c','n':1,'properties':{'n':2}}, {'s':'a','p':'b','o':'c','text':'"
            + "é".repeat(40_000)
            + "'}]";

    assertThat(decoder(Map.of()).decode(json(record), null, ORIGIN).problems())
        .containsExactly(
            "triple 1 gives its property \"n\" twice",
            "triple 2 cannot be stored: the properties are over the limit of 64 KiB. Name the ones to keep with fields.properties, or with --field");
    assertThat(Records.decodeJson(record).problems()).isEmpty();
  }

  private static Decoder decoder(Map<String, String> settings) {
    return new Decoder(new Settings(settings), false);
  }

  private static List<String> claims(Decoded decoded) {
    assertThat(decoded.problems()).isEmpty();
    return decoded.entries().stream()
        .map(entry -> (Change.Insert) entry.change())
        .map(
            it ->
                String.join(
                    " ",
                    it.triple().s(),
                    it.triple().p(),
                    it.triple().o(),
                    it.source(),
                    it.properties().toString()))
        .toList();
  }
}
