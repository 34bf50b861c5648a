package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.decode;
import static io.triplesink.formats.internal.Records.triples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.triplesink.formats.Cells;
import io.triplesink.formats.codec.NTriples;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.graph.model.Triple;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;

class RoundTripTest {
  private static final String FRAGMENTS =
      "\"|\\|\\\"|\\n|\\u0020|\\u00|<|>|<<( | )>>|_:|@en|@EN|--rtl|^^<|http://|urn:|a|1|.| |\n|\r|\t"
          + "|\f|\0|é|😀|\uFEFF|\uFFFD|\uFFFF|\u2028|http://www.w3.org/2001/XMLSchema#string";

  @Property(seed = "1", tries = 3000)
  void everyTermSurvivesItsCell(@ForAll("terms") Node term) {
    assertThat(Cells.decode(Cells.encode(term))).isEqualTo(term);
  }

  @Property(seed = "2", tries = 5000)
  void everyCellSurvivesItsTerm(@ForAll("cells") String cell) {
    assertThat(Cells.encode(Cells.decode(cell))).isEqualTo(cell);
  }

  @Property(seed = "3", tries = 2000)
  void exportParsesBackOrIsRefused(@ForAll("terms") Node object) {
    Triple triple = new Triple("_:s", "<a:p>", Cells.encode(object));
    String line;
    try {
      line = NTriples.line(triple);
    } catch (IllegalArgumentException e) {
      assertThat(object.isLiteral() && !object.getLiteralLanguage().isEmpty()).isFalse();
      assertThat(e).hasMessageFindingMatch("IRI|label");
      return;
    }
    assertThat(triples(decode(line, Format.NTRIPLES))).containsExactly(triple);
  }

  @Property(seed = "4", tries = 2000)
  void garbageIsRefusedInOneLine(@ForAll("cells") String text, @ForAll Format format) {
    try {
      assertThat(DECODER.decode(text, format.contentType(), ORIGIN).problems())
          .allMatch(RoundTripTest::isClean);
    } catch (BadRecordException e) {
      assertThat(e.getMessage()).matches(RoundTripTest::isClean);
    }
  }

  @Property(seed = "5", tries = 5000)
  void fastPathAgreesWithJena(@ForAll("lines") String line, @ForAll boolean quads) {
    Format format = quads ? Format.NQUADS : Format.NTRIPLES;
    // A comment leaves the rest of a record to Jena.
    assertThat(outcome("\n" + line, format)).isEqualTo(outcome("#\n" + line, format));
  }

  private static Object outcome(String text, Format format) {
    try {
      return decode(text, format);
    } catch (BadRecordException e) {
      return "refused";
    }
  }

  @Provide
  Arbitrary<String> lines() {
    Arbitrary<String> starts = Arbitraries.of("<a:s> <a:p> ", "_:s <a:p> ");
    Arbitrary<String> objects =
        Arbitraries.of(
            "<a:o>", "_:o.1", "\"a\\tb\\\\\"", "\"a\"@EN-gb", "\"a\"@ar--rtl", "\"1\"^^<a:t>");
    Arbitrary<String> ends = Arbitraries.of(" .", " .\r\n", " <a:g> .\n", " _:g .");
    Arbitrary<String> noise = Arbitraries.of(FRAGMENTS.split("\\|"));
    return Combinators.combine(starts, objects, ends, noise, Arbitraries.integers().between(0, 40))
        .as(
            (start, object, end, extra, at) -> {
              StringBuilder line = new StringBuilder(start + object + end);
              return (at > line.length() ? line : line.insert(at, extra)).toString();
            });
  }

  @Example
  void exportSaysWhyATripleIsNotRdf() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NTriples.line(new Triple("sea otter", "urn:p", "x")))
        .withMessage("the subject \"sea otter\" is not an IRI or a blank node");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> NTriples.line(new Triple("urn:s", "urn:p", "http://a b")))
        .withMessage("the IRI \"http://a b\" may not hold \" \"");
  }

  private static boolean isClean(String message) {
    return message.length() < 300 && message.chars().noneMatch(Character::isISOControl);
  }

  private static Arbitrary<String> hostile() {
    return Arbitraries.of(FRAGMENTS.split("\\|")).list().ofMaxSize(6).map(l -> String.join("", l));
  }

  @Provide
  Arbitrary<String> cells() {
    Arbitrary<String> encoded = terms().map(Cells::encode);
    Arbitrary<String> spoiled =
        Combinators.combine(encoded, hostile(), Arbitraries.integers().between(0, 40))
            .as(
                (cell, noise, at) ->
                    new StringBuilder(cell).insert(Math.min(at, cell.length()), noise).toString());
    return Arbitraries.oneOf(hostile(), encoded, spoiled, Arbitraries.strings().ofMaxLength(8));
  }

  @Provide
  Arbitrary<Node> terms() {
    Arbitrary<String> iris = Arbitraries.oneOf(hostile(), hostile().map("x:"::concat));
    Arbitrary<String> tags = Arbitraries.of("en", "EN-gb", "zh-hant-CN", "x-A1", "de-1996-a-BC");
    Arbitrary<Node> simple =
        Arbitraries.oneOf(
            iris.map(NodeFactory::createURI),
            hostile().map(NodeFactory::createBlankNode),
            hostile().map(NodeFactory::createLiteralString),
            Combinators.combine(hostile(), tags).as(NodeFactory::createLiteralLang),
            Combinators.combine(hostile(), tags)
                .as((text, tag) -> NodeFactory.createLiteralDirLang(text, tag, "rtl")),
            Combinators.combine(hostile(), iris.map(BaseDatatype::new))
                .as(NodeFactory::createLiteralDT));
    Node iri = NodeFactory.createURI("urn:x");
    return Arbitraries.recursive(
        () -> simple,
        inner ->
            Arbitraries.oneOf(
                inner.map(term -> NodeFactory.createLiteralString(Cells.encode(term))),
                inner.map(term -> NodeFactory.createTripleTerm(iri, iri, term)),
                Combinators.combine(inner, simple, inner).as(NodeFactory::createTripleTerm)),
        0,
        3);
  }
}
