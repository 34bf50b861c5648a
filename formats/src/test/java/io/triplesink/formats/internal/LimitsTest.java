package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decode;
import static io.triplesink.formats.internal.Records.decodeJson;
import static io.triplesink.formats.internal.Records.json;
import static io.triplesink.formats.internal.Records.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static String nested(String start, String open, String core, String close, int depth) {
    return start + open.repeat(depth) + core + close.repeat(depth);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      JSON     ; {'s':1,'p':2,'o':3,'x': ; [                 ; 1     ; ]       ; }
      JSONLD   ; {'urn:p':               ; {'urn:p':         ; 1     ; }       ; }
      TURTLE   ; <x:s> <x:p>             ; (                 ; 1     ; )       ; ` .`
      TURTLE   ; <x:s> <x:p>             ; `[<x:p> `         ; 1     ; ]       ; ` .`
      TURTLE   ; <x:s> <x:p>             ; `<< <x:s> <x:p> ` ; 1     ; ` >>`   ; ` .`
      TRIG     ; {<x:s> <x:p> <x:o>      ; {| <x:p> <x:o>    ; ` `   ; |}      ; }
      NTRIPLES ; <x:s> <x:p>             ; <<( <x:s> <x:p>   ; <x:o> ; )>>     ; ` .`
      """)
  void nestingIsBounded(
      Format format, String start, String open, String core, String close, String end) {
    IntFunction<String> text = depth -> json(nested(start, open, core, close, depth) + end);
    assertThat(decode(text.apply(99), format).entries()).isNotEmpty();
    assertThat(refusal(() -> decode(text.apply(101), format))).endsWith(Limits.TOO_DEEP);
    assertThat(refusal(() -> decode(text.apply(100_000), format))).endsWith(Limits.TOO_DEEP);
  }

  @Test
  void xmlNestingIsBounded() {
    IntFunction<String> text =
        depth -> RdfTest.XML.formatted(nested("", "<x:T><x:p>", "a", "</x:p></x:T>", depth));
    assertThat(decode(text.apply(49), Format.RDFXML).entries()).hasSize(98);
    assertThat(refusal(() -> decode(text.apply(50), Format.RDFXML))).endsWith(Limits.TOO_DEEP);
  }

  @Test
  void treeThatHoldsItselfIsBad() {
    List<Object> tree = new ArrayList<>();
    tree.add(tree);
    assertThat(refusal(() -> DECODER.decode(tree, Format.JSON.contentType(), ORIGIN)))
        .isEqualTo(Limits.TOO_DEEP);
  }

  @Test
  void chainedContextIsBad() {
    String chain =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "'t" + i + "':'t" + (i + 1) + ":a'")
            .collect(Collectors.joining(","));
    assertThat(refusal(() -> decode(json("{'@context':{" + chain + "},'t0':1}"), Format.JSONLD)))
        .contains("nested too deeply");
  }

  @Test
  void entityExpansionIsBounded() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> "<!ENTITY e%d '&e%d;&e%2$d;'>".formatted(i + 1, i))
            .collect(Collectors.joining());
    String deep = RdfTest.withEntity("[<!ENTITY e0 'a'>" + doubling + "]", "&e40;");
    String wide =
        RdfTest.withEntity("[<!ENTITY e '" + "a".repeat(10_000) + "'>]", "&e;".repeat(2_000));
    assertThat(refusal(() -> decode(deep, Format.RDFXML))).contains("entity expansions");
    assertThat(refusal(() -> decode(wide, Format.RDFXML))).contains("size of entities");
  }

  @Test
  void prefixExpansionIsBounded() {
    String text = "PREFIX : <urn:" + "a".repeat(20_000) + "> : : " + ":, ".repeat(2_000) + ": .";
    assertThat(refusal(() -> decode(text, Format.TURTLE))).contains("expands to over");
  }

  @Test
  void sizeIsBoundedInBytes() {
    String full = "[[1,2,3]]" + " ".repeat(Limits.RECORD_BYTES - 9);
    assertThat(decode(full, Format.JSON).entries()).hasSize(1);
    assertThat(refusal(() -> decode(full + " ", Format.JSON))).contains("16 MiB");
    assertThat(
            refusal(() -> DECODER.decode("é".repeat(9 << 20), Format.TURTLE.contentType(), ORIGIN)))
        .contains("16 MiB");
  }

  @Test
  void triplesAreBounded() {
    assertThat(refusal(() -> decodeJson("[" + "0,".repeat(Limits.TRIPLES) + "0]")))
        .contains("500000 triples");
  }
}
