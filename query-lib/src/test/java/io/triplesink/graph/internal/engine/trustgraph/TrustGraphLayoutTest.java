package io.triplesink.graph.internal.engine.trustgraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Triples;
import io.triplesink.graph.text.Term;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows are TrustGraph's, so none of this may change. */
class TrustGraphLayoutTest {
  private static final Layout LAYOUT = new TrustGraphLayout();

  @Test
  void aClaimHasARowForEachRoleAndTheDefaultGraphHasNone() {
    Triple triple = new Triple("urn:s", "urn:p", "\"clams\"@en");
    assertThat(rows(new StoredClaim("zoo", triple, "urn:g")))
        .containsExactly(
            "quads_by_collection [zoo, urn:g, urn:s, urn:p, clams, l, , en]",
            "quads_by_entity [zoo, urn:s, S, urn:p, l, urn:s, clams, urn:g, , en]",
            "quads_by_entity [zoo, urn:p, P, urn:p, l, urn:s, clams, urn:g, , en]",
            "quads_by_entity [zoo, clams, O, urn:p, l, urn:s, clams, urn:g, , en]",
            "quads_by_entity [zoo, urn:g, G, urn:p, l, urn:s, clams, urn:g, , en]");
    assertThat(rows(new StoredClaim("zoo", triple))).hasSize(4).noneMatch(row -> row.contains("G"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      emptyValue = "",
      textBlock =
          """
          http://ex.org/a      | http://ex.org/a | u | ''    | ''
          <mailto:a@ex.org>    | mailto:a@ex.org | u | ''    | ''
          _:b1                 | b1              | u | ''    | ''
          clams                | clams           | l | ''    | ''
          ''                   | ''              | l | ''    | ''
          "http://ex.org/a"    | http://ex.org/a | l | ''    | ''
          "23"^^<urn:t>        | 23              | l | urn:t | ''
          "x"@en-GB            | x               | l | ''    | en-GB
          <<( _:b <urn:p> "é🦦\\"\\n"@fr )>> | {"s": {"type": "b", "id": "b"}, "p": {"type": "i", "iri": "urn:p"}, "o": {"type": "l", "value": "\\u00e9\\ud83e\\udda6\\"\\n", "language": "fr"}} | t | '' | ''
          <<( _:a <urn:p> <<( _:b <urn:p> "1"^^<urn:t> )>> )>> | {"s": {"type": "b", "id": "a"}, "p": {"type": "i", "iri": "urn:p"}, "o": {"type": "t", "triple": "{\\"s\\": {\\"type\\": \\"b\\", \\"id\\": \\"b\\"}, \\"p\\": {\\"type\\": \\"i\\", \\"iri\\": \\"urn:p\\"}, \\"o\\": {\\"type\\": \\"l\\", \\"value\\": \\"1\\", \\"datatype\\": \\"urn:t\\"}}"}} | t | '' | ''
          """)
  void anObjectIsABareValueWithItsKind(
      String cell, String value, String otype, String dtype, String lang) {
    StoredClaim claim = new StoredClaim("zoo", new Triple("_:s", "urn:p", cell));
    assertThat(LAYOUT.rows(claim).get(0).values())
        .containsExactly("zoo", "", "s", "urn:p", value, otype, dtype, lang);
    assertThat(LAYOUT.rows(claim)).map(LAYOUT::decode).containsOnly(claim);
  }

  @ParameterizedTest
  @CsvSource({
    "otter eats clams, otter eats clams",
    "otter urn:eats clams, _:otter urn:eats clams",
    "_:b1 eats clams, b1 eats clams",
    "wd:Q42 wd:P31 wd:Q5, <wd:Q42> <wd:P31> wd:Q5",
    "urn:s urn:p <doc-7>, urn:s urn:p _:doc-7"
  })
  void aKindThatIsNotStoredIsInferredAndTheWrittenCellsStillMatch(String written, String read) {
    TableRow row = LAYOUT.rows(new StoredClaim("zoo", Triples.of(written))).get(0);
    assertThat(LAYOUT.decode(row)).isEqualTo(new StoredClaim("zoo", Triples.of(read)));
    assertThat(LAYOUT.matches(List.of(row), Patterns.exactly(Triples.of(written))))
        .contains(new StoredClaim("zoo", Triples.of(written)));
  }

  @ParameterizedTest
  @CsvSource({"é, 11000", "'\"', 20000"})
  void aQuotedTripleThatOutgrowsTheKeyAsJsonIsRefused(String character, int count) {
    Term inner = new Term.Literal(character.repeat(count));
    for (int depth = character.equals("é") ? 1 : 2; depth > 0; depth--) {
      inner = new Term.Quoted(new Term.Blank("s"), new Term.Iri("urn:p"), inner);
    }
    StoredClaim claim = new StoredClaim("zoo", new Triple("s", "p", inner.cell()));
    assertThat(PlainLayout.FOUR_TABLE.holds(claim)).isTrue();
    assertThat(Keys.fitsEveryLayout(claim.size(), claim.triple())).isFalse();
    assertThatThrownBy(() -> LAYOUT.check(claim)).hasMessageContaining("key limit");
  }

  private static List<String> rows(StoredClaim claim) {
    return LAYOUT.rows(claim).stream()
        .map(row -> row.table().name() + " " + row.valuesOf(row.table().key().columns()))
        .toList();
  }
}
