package io.triplesink.graph.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewTest {
  private static final ClaimProperties CLAIM =
      ClaimProperties.parse(
          "{\"n\": 10, \"zip\": \"007\", \"ok\": true, \"on\": \"2024-03-01\", \"tags\": [\"a\"], \"no\": null}");

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      n>9            ; true
      n = 10.0       ; true
      n>"9"          ; false
      n!=10          ; false
      zip=7          ; false
      zip>6          ; true
      zip<=6         ; false
      on>0.5         ; false
      ok>0           ; false
      zip="007"      ; true
      ok=true        ; true
      on<2024-12-01  ; true
      tags=a         ; false
      no!=1          ; false
      absent!=1      ; false
      """)
  void numbersCompareAsNumbersAndTheRestAsText(String test, boolean passes) {
    assertThat(View.ALL.where(test).passes(CLAIM)).isEqualTo(passes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "n", "n>", ">1", "n==1", "n=>1", "n<>1"})
  void malformedTestIsRefused(String test) {
    assertThatIllegalArgumentException().isThrownBy(() -> View.ALL.where(test));
  }

  @Test
  void twoScopesAllowOnlyWhatBothDo() {
    Random random = new Random(1);
    List<String> texts = List.of("", "a", "aa", "ab", "aba", "b", "ba", "c");
    Supplier<List<String>> some =
        () -> texts.stream().filter(any -> random.nextInt(4) == 0).toList();
    for (int i = 0; i < 500; i++) {
      List<List<String>> given = Stream.generate(some).limit(4).toList();
      View both =
          View.ofSources(given.get(0), given.get(1))
              .and(View.ofSources(given.get(2), given.get(3)));
      for (String source : texts) {
        IntPredicate allows =
            at ->
                given.get(at).contains(source)
                    || given.get(at + 1).stream()
                        .anyMatch(prefix -> !prefix.isEmpty() && source.startsWith(prefix));
        assertThat(both.allows(source))
            .as("%s in %s", source, given)
            .isEqualTo(!source.isEmpty() && allows.test(0) && allows.test(2));
      }
    }
  }

  @Test
  void propertiesHaveOneTextThatUtf8CanHold() {
    ClaimProperties odd = ClaimProperties.parse("{\"b\": 1.50, \"a\": [\"\\ud83d\", null, 1e400]}");

    assertThat(odd)
        .hasToString("{\"a\":[\"\\uD83D\",null,1E+400],\"b\":1.50}")
        .isEqualTo(ClaimProperties.parse(odd.toString()));
  }
}
