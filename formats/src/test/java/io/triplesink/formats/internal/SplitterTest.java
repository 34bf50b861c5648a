package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.split;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.formats.W3cSuite;
import io.triplesink.formats.internal.Records.Load;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Piece;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SplitterTest {
  private static final String LINE = "<urn:s> <urn:p> <urn:o> .\n";

  private static List<String> pieces(String file) throws IOException {
    return split(json(file).getBytes(UTF_8), Format.JSON, null).stream()
        .map(piece -> piece.line() + " " + new String(piece.value(), UTF_8).replace('"', '\''))
        .toList();
  }

  @Test
  void jsonLinesAreUntouchedEvenIfMalformed() throws IOException {
    assertThat(
            pieces("\uFEFF{'a':'cut\n\n {'b':[1,\n{'c':'\\'}'}\n \r\n{'d':1} x\noops\n{'e':1.50}"))
        .containsExactly(
            "1 {'a':'cut",
            "3  {'b':[1,",
            "4 {'c':'\\'}'}",
            "6 {'d':1} x",
            "7 oops",
            "8 {'e':1.50}");
  }

  @Test
  void prettyDocumentsStayWholeEvenIfBroken() throws IOException {
    assertThat(pieces("{\r\n 'a': [\r\n ]\r\n}\r\n[\n {'b':1}\n {'c':1}\n]\n{\n}{\n}"))
        .containsExactly(
            "1 {\r\n 'a': [\r\n ]\r\n}", "5 [\n {'b':1}\n {'c':1}\n]", "9 {\n}", "10 {\n}");
  }

  @Test
  void largeArrayIsCutIntoItsElements() throws IOException {
    String start = "[\n" + " ['a','b','],'] ,\n".repeat(30_000);
    assertThat(pieces(start + "7,{'s':\n1}]\n{}"))
        .hasSize(30_003)
        .startsWith("2 [['a','b','],']]")
        .endsWith("30002 [7]", "30002 [{'s':\n1}]", "30004 {}");
    assertThat(refusal(() -> pieces(start))).startsWith("line 30002: malformed JSON");
  }

  @Test
  void badLinesAreReportedAloneByTheirNumber() throws IOException {
    String file =
        LINE.repeat(5_000)
            + "<urn:s> <urn:p>\n<urn:o> .\n"
            + LINE
            + "<urn:s> <urn:p> \"é\" .\n"
            + LINE
            + "<urn:s> <urn:p> \""
            + "a".repeat(70_000)
            + "\" .\n"
            + LINE.strip();
    List<Piece> pieces = split(file.getBytes(ISO_8859_1), Format.NTRIPLES, null);
    Load load = Load.of(pieces);
    assertThat(pieces).hasSizeLessThan(12);
    assertThat(load.triples()).hasSize(5_003);
    assertThat(load.reports())
        .map(report -> report.substring(0, 9))
        .containsExactly("line 5001", "line 5002", "line 5004", "line 5006");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "NTRIPLES"})
  void lineOverTheLimitSparesTheNext(Format format) throws IOException {
    String file = "x".repeat(Limits.RECORD_BYTES + 99) + "\n" + RdfTest.document(format, "urn:s");
    Load load = Load.of(split(file.getBytes(UTF_8), format, null));
    assertThat(load.reports()).containsExactly("line 1: " + Limits.TOO_LARGE);
    assertThat(load.triples()).hasSize(1);
  }

  @Test
  void blankNodesSpanThePiecesOfADocument() throws IOException {
    List<Piece> pieces =
        split(
            ("<urn:g> { [] <urn:p> " + "1,\n".repeat(9_999) + "1 }").getBytes(UTF_8),
            Format.TRIG,
            null);
    assertThat(pieces).hasSizeGreaterThan(1).allMatch(piece -> piece.value().length < 100_000);
    assertThat(new String(pieces.get(0).value(), UTF_8)).endsWith(" <urn:g> .\n");
    assertThat(Load.of(pieces).triples()).hasSize(10_000);
    assertThat(Set.copyOf(Load.of(pieces).triples())).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"TURTLE", "JSONLD", "CSV"})
  void documentMustBeUtf8(Format format) {
    String text = RdfTest.document(format, "urn:x:s");
    assertThat(refusal(() -> split(text.getBytes(ISO_8859_1), format, null))).contains("not UTF-8");
    assertThat(refusal(() -> split(text.getBytes("UTF-16"), format, null))).contains("UTF-16");
  }

  @ParameterizedTest
  @EnumSource
  void failuresOfStreamAndReceiverComeOutUnchanged(Format format) {
    byte[] file = RdfTest.document(format, "urn:x:" + "s".repeat(20_000)).getBytes(UTF_8);
    IOException broken = new IOException("broken");
    InputStream failing =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw broken;
          }
        };
    InputStream in = new SequenceInputStream(new ByteArrayInputStream(file), failing);
    assertThatThrownBy(() -> split(in, format, null, piece -> {})).isSameAs(broken);
    RuntimeException full = new IllegalStateException("full");
    assertThatThrownBy(
            () ->
                split(
                    new ByteArrayInputStream(file),
                    format,
                    null,
                    piece -> {
                      throw full;
                    }))
        .isSameAs(full);
  }

  @ParameterizedTest
  @CsvSource({
    "hipporag-musique-gpt35.jsonl.gz,17039,185,106",
    "text2kgbench-vicuna13b.jsonl.gz,14484,1,1",
    "text2kgbench-alpaca13b.jsonl.gz,7455,0,0",
    "schemaorg-30.0-current-https.nt.gz,17949,0,0"
  })
  void realFilesGiveTheirKnownCounts(String name, int distinct, int bad, int badRecords)
      throws IOException {
    List<Decoded> records = new ArrayList<>();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(W3cSuite.data(name)))) {
      split(
          in,
          Format.ofFileName(name).orElseThrow(),
          null,
          piece -> records.add(DECODER.decode(piece.value(), piece.contentType(), ORIGIN)));
    }
    assertThat(records.stream().flatMap(r -> r.entries().stream()).distinct().count())
        .isEqualTo(distinct);
    assertThat(records.stream().mapToInt(Decoded::badTriples).sum()).isEqualTo(bad);
    assertThat(records).filteredOn(r -> !r.problems().isEmpty()).hasSize(badRecords);
  }

  @Test
  void formatsAreKnownByNameAndType() {
    assertThat(Format.ofFileName("a.nt/Zoo.JSONLD.GZ")).contains(Format.JSONLD);
    assertThat(Format.ofFileName("zoo.gz")).isEmpty();
    assertThat(Format.ofContentType(" Text/Turtle ; charset=utf-8")).contains(Format.TURTLE);
    assertThat(Format.ofContentType("text/plain")).isEmpty();
  }

  @Test
  void linesThatAreAllCutShortAreNotEachReadToTheEnd() {
    ByteArrayInputStream in =
        new ByteArrayInputStream("{\"s\":1,\n".repeat(100_000).getBytes(UTF_8));
    Consumer<Piece> stop =
        piece -> {
          throw new BadRecordException(new String(piece.value(), UTF_8));
        };
    assertThat(Records.refusal(() -> Records.split(in, Format.JSON, null, stop)))
        .isEqualTo("{\"s\":1,");
    assertThat(in.available()).isPositive();
  }
}
