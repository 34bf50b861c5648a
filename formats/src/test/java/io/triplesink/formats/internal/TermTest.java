package io.triplesink.formats.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.formats.internal.term.Literals;
import io.triplesink.formats.internal.term.Lossless;
import io.triplesink.graph.text.Term;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TermTest {
  private static final List<String> FIRST = List.of("en", "EN", "x", "i", "Sgn", "abcd", "abcde");
  private static final List<String> LATER =
      List.of(
          "us",
          "GB",
          "latn",
          "HANT",
          "419",
          "1996",
          "a1",
          "x",
          "U",
          "yue",
          "Valencia",
          "1abc",
          "classical",
          "A1b2");

  /** Cells were stored with the parser's letter case, so the store has to agree with it. */
  @Test
  void aLanguageTagHasTheCaseThatTheParserGivesIt() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String tag = FIRST.get(random.nextInt(FIRST.size()));
      for (int more = random.nextInt(5); more > 0; more--) {
        tag += "-" + LATER.get(random.nextInt(LATER.size()));
      }
      tag += random.nextInt(5) == 0 ? "--rtl" : "";
      assertThat(new Term.Literal("t", null, tag).normal().cell())
          .as(tag)
          .isEqualTo(Lossless.encode(Literals.tagged("t", tag)));
    }
  }
}
