package io.triplesink.graph.internal.engine.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Indexes that are already stored depend on all of this. */
class WordTableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Sea Otter                                  | sea otter
          https://schema.org/birthDate               | birthdate birth date
          <https://schema.org/TVSeries>              | tvseries tv series
          http://example.org/ns#date_of-birth/       | date of birth dateofbirth
          http://example.org/S%C3%A3o_Paulo          | sao paulo saopaulo
          http://example.org/100%                    | 100
          urn:isbn:0451450523                        | 0451450523
          "Crème\\nBRÛLÉE"@fr                        | creme brulee
          Straße                                     | strasse
          ΟΔΌΣ οδός                                  | οδοσ
          Ёлка                                       | елка
          東京                                       | 東 京
          Darwin’s finches                           | darwin finches darwins
          서울대학교                                 | 서울대학교 울대학교 대학교 학교
          "42"^^<http://www.w3.org/2001/XMLSchema#int> | ``
          _:b1                                       | ``
          """)
  void cellHasTheseWords(String cell, String words) {
    assertThat(String.join(" ", Words.of(CellText.of(cell)).terms())).isEqualTo(words);
  }

  @Test
  void rowsStayWhereTheyAre() {
    assertThat(WordTable.rows(new Name("zoo", "Sea Otter", "", ""), 1))
        .map(row -> row.values().toString())
        .containsExactly(
            "[zoo, 636, sea 008dc176, Sea Otter, , ]",
            "[zoo, 1180, otter 008dc176, Sea Otter, , ]");
  }

  @Test
  void proseHasNoRows() {
    assertThat(WordTable.rows(new Name("zoo", "word ".repeat(32), "", ""), 0)).hasSize(1);
    assertThat(WordTable.rows(new Name("zoo", "word ".repeat(33), "", ""), 0)).isEmpty();
  }
}
