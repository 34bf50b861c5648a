package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decode;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.triples;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.codec.Csv;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.internal.Records.Load;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.Settings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables, ¶ ends a line and → is a tab. */
class CsvTest {
  private static String text(String table) {
    return Records.json(table).replace("¶", "\r\n").replace('→', '\t');
  }

  private static Load load(String text, String settings) throws IOException {
    return Records.load(
        text, new FileSettings(Format.CSV, "", null, Records.settings(settings), false, n -> {}));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      otter,eats,'clams, raw'                                  |
      otter;eats;clams, raw;;¶¶;;;;¶                           |
      otter→eats→clams, raw                                    |
      `\uFEFFObject,SUBJECT,Predicate¶'clams, raw',otter,eats` |
      Otters, 2024;;¶;;¶s;p;o¶¶otter;eats;clams, raw¶s;p;o     |
      s,p,o¶otter,eats,'clams, raw'¶\uFEFF's',P,o ¶\uFEFFs,p,o   |
      s,p,o¶otter,eats,'clams, raw',                           |
      sep=;¶head;type;tail¶otter;eats;clams, raw               |
      s, p, o¶otter, eats, 'clams, raw'                        |
      ,id,source,target,description,weight¶0,1,otter,'clams, raw',eats,1.0 |
      Who,Does,What¶otter,eats,'clams, raw'   | fields.subject=who fields.predicate=2 fields.object=/What
      'clams, raw',0.9,eats,otter             | fields.subject=4 fields.predicate=3 fields.object=1
      from,rel,to¶otter,eats,'clams, raw'     | fields.subject=1 fields.predicate=2 fields.object=3
      otter; eats; clams, raw                 |
      otter ;eats; clams, raw                 | cells.trim=true
      """)
  void tablesAreReadAsPeopleSaveThem(String table, String settings) throws IOException {
    Triple otter = new Triple("otter", "eats", "clams, raw");
    assertThat(load(text(table), settings)).isEqualTo(new Load(List.of(otter), List.of()));
    Decoder decoder = new Decoder(new Settings(Records.settings(settings)), false);
    assertThat(triples(decoder.decode(text(table), "text/csv", ORIGIN))).containsExactly(otter);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      from,rel,to¶a,b,c         |                  | may be a header or a triple
      a;b,c;d,e                 |                  | may be separated by either of
      a,b,c,d¶e,f,g,h           |                  | 'a', 'b', 'c', 'd' is no known header
      Otters¶a,b,c              |                  | line 1: 'Otters' is no known header
      a,b,c¶s,p,o¶d,e,f         |                  | line 1: this may be a triple, or a title
      s,subject,p,o¶a,b,c,d     |                  | columns 1 and 2
      s,p,o¶a,b,c               | fields.subject=x | there is no column 'x' among 's', 'p', 'o'
      s,p,o¶a,b,c¶o,p,s¶f,e,d   |                  | line 3: the header is repeated in another order
      s→p→o¶a→b→'c¶d→e→5'       |                  | line 2: a quoted cell holds what may be rows
      source,target,type,description¶a,b,c,d |     | is no known header
      s,p,o¶a,b,'c¶d,e,f        |                  | line 2: a cell that starts with a quote
      """)
  void ambiguousTablesSayWhy(String table, String settings, String cause) {
    assertThat(refusal(() -> load(text(table), settings))).contains(text(cause));
  }

  @Test
  void cellsThatResembleNamesAreData() throws IOException {
    assertThat(load(text("tail,is,tail"), null).triples()).hasSize(1);
    assertThat(load(text("s,p,o¶a,b,c¶d,e,'→s→p→o→'¶f,g,h"), null).triples()).hasSize(3);
  }

  @Test
  void tabSeparatedCellsMayBeQuotedOrNot() {
    assertThat(triples(decode(text("a→b→'chat'@fr¶'c' d→e→f"), Format.TSV)))
        .containsExactly(new Triple("a", "b", "\"chat\"@fr"), new Triple("\"c\" d", "e", "f"));
    assertThat(triples(decode(text("a→b→'''chat''@fr'"), Format.TSV)))
        .containsExactly(new Triple("a", "b", "\"chat\"@fr"));
  }

  @Test
  void badRowsAreReportedByTheirLineInEveryPiece() throws IOException {
    String table = "Title¶s;p;o¶" + "a;b;'c¶d'¶¶".repeat(10_000) + "a;b¶a;b;c;d¶;b;c¶x;y;";
    Load load = load(text(table), null);
    assertThat(load.triples()).hasSize(10_001).startsWith(new Triple("a", "b", "c\r\nd"));
    assertThat(load.reports())
        .containsExactly(
            "line 30003: the row has 2 cells, expected 3",
            "line 30004: the row has 4 cells, expected 3: quote a cell that holds the separator",
            "line 30005: the row cannot be stored: the subject is blank");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      s,p,o,collection¶otter,lives in,Paris, France, | line 2: the row has 5 cells, expected 4: quote
      s,p,o¶\uFEFFotter,eats,clams                   | line 2: the row starts with a byte-order mark
      """)
  void rowsThatWouldBeMisreadAreBad(String table, String report) throws IOException {
    Load load = load(text(table), null);
    assertThat(load.triples()).isEmpty();
    assertThat(load.reports()).singleElement().asString().startsWith(report);
  }

  @Test
  void columnsMeanWhatFieldsDo() {
    Decoder decoder = new Decoder(new Settings(Records.settings("fields.source=doc")), true);
    String table = text("op,collection,user,s,p,o,doc¶delete,zoo,u,a,b,c,d¶,,,a,b,c,");
    Triple triple = new Triple("a", "b", "c");
    assertThat(decoder.decode(table, "text/csv", ORIGIN).entries())
        .containsExactly(
            new Entry("u", new Change.Removal("zoo", triple, "d")),
            new Entry(null, new Change.Insert("default", triple)));
  }

  @Test
  void quoteThatNeverClosesMeetsTheLimit() {
    String table = "s,p,o\na,b,\"" + "c".repeat(17 << 20);
    assertThat(refusal(() -> load(table, null))).isEqualTo("line 2: " + Limits.TOO_LONG);
  }

  @Test
  void rowOfTooManyCellsMeetsTheLimit() {
    String table = "s,p,o\n" + "c,".repeat(Limits.MAPPED_VALUES + 100_000);
    assertThat(refusal(() -> load(table, null))).contains("line 2", "1000000 separators");
  }

  @Test
  void exportHoldsNoFormula() {
    Csv csv = new Csv();
    assertThat(csv.row(new Triple("=1+1", " @a", "-1+1")))
        .isEqualTo("\"'=1+1\",\"' @a\",\"'-1+1\"");
    assertThat(csv.row(new Triple("\t+a", "a;=1", "\u001b[2J\r")))
        .isEqualTo("\"'\t+a\",\"a;=1\",\"\\u001b[2J\\r\"");
    assertThat(csv.altered()).isEqualTo(5);
  }

  @Test
  void exportOfOrdinaryTextLoadsBack() throws IOException {
    Triple triple = new Triple("a \"b\", $1\\", "-5.0", "c\r\nd\te\n");
    Csv csv = new Csv();
    assertThat(load(Csv.HEADER + "\n" + csv.row(triple), null).triples()).containsExactly(triple);
    assertThat(csv.altered()).isZero();
  }
}
