package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.formats.codec.OneStamp;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.GivenSource.Role;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.SourceKey;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Changes are written {@code +o@source} for an insert, {@code -o@source} for a removal and {@code
 * !@source} for a retraction. A {@code <} means just before the record's stamp. A collection other
 * than the default comes first.
 */
class SourcesTest {
  private static final Origin PLAIN = new Origin(() -> "default", "", null);

  private static Origin keeping(Role role) {
    GivenSource source = role == null ? GivenSource.NONE : new GivenSource(role, () -> "given");
    return new Origin(() -> "default", "", null, source, Records.KEEPING);
  }

  /**
   * {@code $x} stands for the fields of a triple with the object x, and {@code #x} for its array.
   */
  private static Decoded decode(String settings, Origin origin, String record) {
    String text =
        json(record)
            .replaceAll("\\$(\\w)", "\"s\":\"s\",\"p\":\"p\",\"o\":\"$1\"")
            .replaceAll("#(\\w)", "[\"s\",\"p\",\"$1\"]")
            .replace('¶', '\n');
    return new Decoder(new Settings(Records.settings(settings)), true).decode(text, null, origin);
  }

  private static String settled(Decoded decoded) {
    List<Change.Edit> edits =
        decoded.entries().stream().map(e -> (Change.Edit) e.change()).toList();
    return OneStamp.settle(edits).stream().map(SourcesTest::brief).collect(joining(" "));
  }

  private static String brief(Change change) {
    String collection = change.collection().equals("default") ? "" : change.collection();
    if (change instanceof Change.Retraction it) {
      return collection + (it.before() ? "<" : "") + "!@" + it.source();
    }
    if (change instanceof Change.Removal it) {
      return collection + (it.before() ? "<" : "") + "-" + it.triple().o() + "@" + it.source();
    }
    return change instanceof Change.Insert it
        ? collection + "+" + it.triple().o() + "@" + it.source()
        : collection + " deleted";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      |          | {$a}                                        | +a@
      |          | {'g':'d','triples':[#a,{$b,'g':'e'}]}       | +a@d +b@e
      | FALLBACK | [{$a},{$b,'g':'d'},{$c,'g':''}]             | +a@given +b@d +c@given
      |          | {'idx':7,'extracted_triples':[#a]}          | +a@7
      |          | {'idx':7,'g':'d','extracted_triples':[#a]}  | +a@d
      | FALLBACK | {'idx':7,'extracted_triples':[#a]}          | +a@given
      |          | {'op':'delete','g':'d',$a}                  | -a@d
      | FALLBACK | {'op':'delete',$a}                          | -a@given
      fields.source=doc       | FALLBACK | [{$a,'doc':1,'g':'d'},{$b,'g':'d'}] | +a@1 +b@d
      named.graphs=merge      | FALLBACK | {$a,'g':'d'}                        | +a@given
      named.graphs=collection | FALLBACK | {$a,'g':'d'}                        | d+a@given
      value.format=csv        |          | s,p,o,g¶s,p,a,d¶s,p,b,              | +a@d +b@
      value.format=nquads     |          | <u:s> <u:p> 'a' <u:g> .¶<u:s> <u:p> 'b' _:g . | +a@u:g +b@_:g
      value.format=trig       | FALLBACK | <u:s> <u:p> 'a' . <u:g> {<u:s> <u:p> 'b'}     | +a@given +b@u:g
      """)
  void sourceIsTheFirstThatIsNamed(String settings, Role role, String record, String changes) {
    assertThat(settled(decode(settings, keeping(role), record))).isEqualTo(changes);
  }

  @Test
  void layoutWithoutSourcesTakesAnInsertWithAHeaderOrAnExtractorsId() {
    GivenSource unreadable = new GivenSource(Role.HEADER, () -> Decoder.text("the header", 7));
    Origin origin = new Origin(() -> "default", "", null, unreadable, Destination.ANY);

    assertThat(settled(decode(null, origin, "[{$a},{'idx':7,'extracted_triples':[#b]}]")))
        .isEqualTo("+a@ +b@");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                              |          | [{$a},{$b,'g':'d'}]              | +a@ +b@
                              |          | {$a,'g':'d','op':'delete'}       | -a@
                              |          | {$a,'sources':['','d','e']}      | +a@
                              | FALLBACK | [#a]                             | +a@
          fields.source=doc   |          | {$a,'doc':'d'}                   | +a@
          value.format=csv    |          | s,p,o,g¶s,p,a,d                  | +a@
          value.format=nquads |          | <u:s> <u:p> 'a' <u:g> .          | +a@
          value.format=trig   |          | <u:g> {<u:s> <u:p> 'a'}          | +a@
          """)
  void layoutWithoutSourcesDropsANamedOneOnlyOnRequest(
      String settings, Role role, String record, String changes) {
    Origin origin = new Origin(() -> "default", "", null, keeping(role).source(), Destination.ANY);
    String merging = "named.graphs=merge" + (settings == null ? "" : " " + settings);

    assertThat(refusal(() -> decode(settings, origin, record)))
        .contains("--to sharded", "named.graphs=merge");
    assertThat(settled(decode(merging, origin, record))).isEqualTo(changes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"named.graphs=auto", "named.graphs=merge"})
  void headerOrExtractorsIdNeverWidensARemoval(String settings) {
    Origin headed =
        new Origin(() -> "default", "", null, keeping(Role.HEADER).source(), Destination.ANY);
    Decoder decoder = new Decoder(new Settings(Records.settings(settings)), false);

    assertThat(
            List.of(
                refusal(() -> decode(settings, headed, "{$a,'op':'delete'}")),
                refusal(
                    () ->
                        decode(
                            settings, PLAIN, "{'op':'delete','idx':7,'extracted_triples':[#a]}")),
                refusal(
                    () -> decoder.tombstone(json("{'collection':'c','s':1,'p':2,'o':3}"), headed)),
                refusal(() -> decoder.tombstone("c", headed))))
        .allMatch(message -> message.contains("removes only what"));
  }

  @Test
  void keyOfATripleLosesItsSourceOnlyOnRequest() {
    String key = "{'collection':'c','g':'d','s':'s','p':'p','o':'a'}";

    assertThat(
            refusal(() -> new Decoder(new Settings(Map.of()), false).tombstone(json(key), PLAIN)))
        .contains("named.graphs=merge");
    assertThat(brief(tombstone(key, PLAIN).change())).isEqualTo("c-a@");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      |          | {'triples':[#a,#b],'g':'d','op':'REPLACE'}                     | +a@d +b@d <!@d
      |          | {'g':'d','op':'replace',$a}                                    | +a@d <!@d
      |          | {'g':'d','op':'replace','collection':'zoo','triples':[]}       | zoo<!@d
      | FALLBACK | {'op':'replace','triples':[]}                                  | <!@given
      |          | {'g':'d','op':'replace','triples':[#a,{$b,'g':'shared'}]}      | +a@d +b@shared <!@d
      |          | {'g':'d','op':'replace','triples':[{$a,'collection':'zoo'}]}   | zoo+a@d zoo<!@d
      |          | {'op':'replace','triples':[{$a,'g':'d'},{$b,'g':'e'}]}         | +a@d +b@e <!@e <!@d
      |          | {'op':'replace','idx':7,'extracted_triples':[#a]}              | +a@7 <!@7
      |          | [{'op':'replace','relationships':[],'source':{'metadata':{'source':'d'}}}] | <!@d
      fields.source=/n | | {'op':'replace','n':'d','triples':[]}                    | <!@d
      |          | {$a,'g':'d'}¶{$b}¶{'g':'d','op':'replace','triples':[#c]}¶{$e,'g':'d'} | +b@ +c@d +e@d <!@d
      | WHOLE    | [#a,{$b,'g':'given'}]                                          | +a@given +b@given <!@given
      | WHOLE    | []                                                             | <!@given
      | WHOLE    | {'idx':7,'extracted_triples':[#a]}                             | +a@given <!@given
      | PART     | [#a]                                                           | +a@given
      | PART     | {'triples':[]}¶{'collection':'zoo','triples':[]}               | zoo<!@given
      value.format=turtle | WHOLE | <u:s> <u:p> 'a' .                               | +a@given <!@given
      value.format=csv    | WHOLE | s,p,o¶s,p,a                                     | +a@given <!@given
      """)
  void replacementRetractsJustBeforeItsInserts(
      String settings, Role role, String record, String changes) {
    Decoded decoded = decode(settings, keeping(role), record);

    assertThat(decoded.problems()).isEmpty();
    assertThat(settled(decoded)).isEqualTo(changes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
            | {'g':'d','op':'replace','triples':[#a,['s','p']]}  | +a@d     | has 2 elements
            | {'g':'d','op':'replace','triples':[#a]} 7          | +a@d     | is a number
            | {'op':'replace','idx':7,'extracted_triples':[#a,[]]} | +a@7   | has 0 elements
      WHOLE | [#a,['',  'p','o']]                                | +a@given | subject is blank
      WHOLE | [#a,{$b,'g':'d'}]                                  | +a@given | "given" is being replaced
      WHOLE | {$a,'op':'delete'}                                 | ``       | has the op delete
      """)
  void badTripleHoldsBackTheRetraction(Role role, String record, String changes, String cause) {
    Decoded decoded = decode(null, keeping(role), record);

    assertThat(settled(decoded)).isEqualTo(changes);
    assertThat(decoded.problems())
        .satisfiesExactly(
            first -> assertThat(first).contains(cause),
            last -> assertThat(last).contains("nothing is replaced"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      | {'op':'replace','triples':[#a]}                     | no source to replace
      | {'op':'replace','g':null,'triples':[]}              | no source to replace
      | {'op':'replace','g':'',$a}                          | no source to replace
      | {'op':'replace','triples':[{$a,'g':'d'},#b]}        | no source to replace
      | [{'op':'replace','g':'d',$a}]                       | put it on a batch
      | {'g':'d','triples':[{'op':'replace',$a},#b]}        | put it on a batch
      value.format=csv   | s,p,o,g,op¶s,p,a,d,replace       | put it on a batch
      named.graphs=merge | {'op':'replace','g':'d',$a}      | named.graphs=keep
      named.graphs=skip  | {'op':'replace','g':'d',$a}      | named.graphs=keep
      """)
  void doubtfulReplacementIsABadRecord(String settings, String record, String fix) {
    assertThat(refusal(() -> decode(settings, keeping(null), record))).contains(fix);
  }

  @Test
  void partOfAVersionMayNotReplaceThePartsBeforeIt() {
    for (String record : List.of("{'op':'replace','triples':[#a]}", "{'op':'replace',$a}")) {
      assertThat(refusal(() -> decode(null, keeping(Role.PART), record))).contains("--replace");
    }
  }

  @Test
  void replacementNeedsALayoutWithSourcesAndASourceThatFits() {
    for (String triples : List.of("[]", "[#a]")) {
      String record = "{'op':'replace','g':'d','triples':" + triples + "}";
      assertThat(refusal(() -> decode(null, PLAIN, record))).contains("--to sharded");
    }
    GivenSource huge = new GivenSource(Role.WHOLE, () -> "x".repeat(40_000));
    Origin origin = new Origin(() -> "default", "", null, huge, Records.KEEPING);
    assertThat(refusal(() -> decode(null, origin, "[]"))).contains("source", "40,000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [{$a,'op':'delete'},{$a,'g':'d'}]                         | <-a@ +a@d
      [{$a,'op':'delete'},{$a}]                                 | <-a@ +a@
      [{$a,'g':'d'},{$a,'op':'delete'}]                         | -a@
      [{$a,'op':'delete'},{$a,'g':'d'},{$a,'op':'delete'}]      | -a@
      [{$a,'op':'delete','g':'d'},{$a,'g':'d'}]                 | +a@d
      [{$a,'g':'d'},{$a,'g':'e'},{$a,'op':'delete','g':'d'}]    | +a@e -a@d
      """)
  void changesOfOneRecordEndAsTheyWouldInTurn(String record, String changes) {
    assertThat(settled(decode(null, keeping(null), record))).isEqualTo(changes);
  }

  private static Entry tombstone(String key, Origin origin) {
    return Records.DECODER.tombstone(json(key), origin);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
               | {'collection':'zoo','g':'d'}                         | zoo!@d
      FALLBACK | {'collection':'zoo','g':'d'}                         | zoo!@d
               | {'collection':'zoo','g':'d','s':'s','p':'p','o':'a'} | zoo-a@d
      FALLBACK | {'collection':'zoo','s':'s','p':'p','o':'a'}         | zoo-a@given
      WHOLE    | given                                                | !@given
      """)
  void tombstoneThatNamesASourceTakesOnlyItsClaims(Role role, String key, String change) {
    assertThat(brief(tombstone(key, keeping(role)).change())).isEqualTo(change);
  }

  @Test
  void tombstoneThatMentionsASourceNeverDeletesTheCollection() {
    for (String source : List.of("null", "''")) {
      assertThat(refusal(() -> tombstone("{'collection':'c','g':" + source + "}", keeping(null))))
          .contains("null or empty source");
    }
    assertThat(refusal(() -> tombstone("{'collection':'c','g':'d'}", PLAIN)))
        .contains("--to sharded");
    assertThat(refusal(() -> tombstone("c", keeping(Role.FALLBACK)))).contains("in the key as g");
    GivenSource empty = new GivenSource(Role.FALLBACK, () -> "");
    Origin origin = new Origin(() -> "default", "", null, empty, Records.KEEPING);
    for (String key : List.of("c", "{'collection':'c','s':'s','p':'p','o':'a'}")) {
      assertThat(refusal(() -> tombstone(key, origin))).contains("header source is empty");
    }
  }

  @Test
  void keyNamesASourceAndNothingMore() {
    assertThat(Decoder.keySource("007")).isEqualTo(new SourceKey(null, "007"));
    assertThat(Decoder.keySource("\"{a}\"")).isEqualTo(new SourceKey(null, "{a}"));
    assertThat(Decoder.keySource(json("{'collection':'zoo','g':'d'}")))
        .isEqualTo(new SourceKey("zoo", "d"));
    assertThat(refusal(() -> Decoder.keySource(null))).contains("record.key=source");
    assertThat(refusal(() -> Decoder.keySource(""))).contains("null or empty");
    assertThat(refusal(() -> Decoder.keySource(json("{'collection':'zoo'}"))))
        .contains("null or empty");
    assertThat(refusal(() -> Decoder.keySource(json("{'g':'d','s':'a'}")))).contains("only g and");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doc-7",
        "sea otter + 100%",
        "http://ex.org/a",
        "http://ex.org/a b",
        "<mailto:a@ex.org>",
        "mailto:a@ex.org",
        "_:b1",
        "_:b.",
        "_:",
        "\"chat\"@fr",
        "\"1\"^^<int>",
        "<<( \"a\" <urn:b> <urn:c> )>>",
        "urn:x-arq:DefaultGraph",
        "urn:triplesink:source:a",
        "urn:triplesink:cell:a",
        "urn:triplesink:cell:%",
        "水\u202e\n\t\u0000\\u0041🦦"
      })
  void anyTripleAndSourceComeBackFromNQuads(String text) {
    Triple triple = new Triple(text, text, text);
    // The command escapes each line for the terminal.
    String lines = Printable.of(NQuads.line(triple, text)) + "\n" + NQuads.line(triple, "");
    Decoder decoder = new Decoder(new Settings(Map.of("value.format", "nquads")), false);

    assertThat(decoder.decode(lines, null, keeping(null)).entries())
        .map(Entry::change)
        .containsExactly(
            new Change.Insert("default", triple, text), new Change.Insert("default", triple));
  }

  @Test
  void standInsKeepTheirSpelling() {
    assertThat(NQuads.line(new Triple("sea otter", "urn:eats", "clams"), "é/7"))
        .isEqualTo(
            "<urn:triplesink:cell:sea%20otter> <urn:eats> \"clams\""
                + " <urn:triplesink:source:%C3%A9%2F7> .");
  }
}
