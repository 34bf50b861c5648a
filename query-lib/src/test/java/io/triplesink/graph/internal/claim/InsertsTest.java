package io.triplesink.graph.internal.claim;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.model.Triple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InsertsTest {
  private static final List<String> ODD =
      List.of(
          "Aa",
          "BB",
          "é\uD83E\uDDA6",
          "\0",
          "x".repeat(4095),
          "é".repeat(4000),
          "y".repeat(70_000));

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void itHoldsWhatALinkedMapWithTheHighestStampsDoes(int seed) {
    Random random = new Random(seed);
    Supplier<String> cell =
        () ->
            random.nextInt(20) == 0
                ? ODD.get(random.nextInt(ODD.size()))
                : "c" + random.nextInt(12);
    Map<StoredClaim, Long> expected = new LinkedHashMap<>();
    Inserts inserts = new Inserts();
    for (int i = 0; i < 4000; i++) {
      Triple triple = new Triple(cell.get(), cell.get(), i % 9 == 0 ? "" : cell.get());
      StoredClaim claim = new StoredClaim("g" + i % 2, triple, i % 3 == 0 ? cell.get() : "");
      long stamp = 1 + random.nextInt(1000);
      expected.merge(claim, stamp, Math::max);
      inserts.add(claim, stamp);
    }

    assertThat(expected.size()).as("claims, of which some came twice").isBetween(2000, 3999);
    assertThat(List.copyOf(inserts.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
    expected.forEach((claim, stamp) -> assertThat(inserts.get(claim)).isEqualTo(stamp));
    assertThat(inserts.get(new StoredClaim("g0", new Triple("no", "such", "triple")))).isNull();
    assertThat(inserts.highest()).isEqualTo(Stamps.highest(expected, StoredClaim::collection));
    assertThat(inserts.until(name -> name.equals("g0") ? 300 : 0))
        .isNotEmpty()
        .isEqualTo(
            Stamps.where(expected, (claim, at) -> claim.collection().equals("g0") && at <= 300));
  }

  @Test
  void aClaimAtTheVeryStampOfAFenceIsBehindIt() {
    StoredClaim claim = new StoredClaim("g", new Triple("s", "p", "o"));
    Inserts inserts = Inserts.of(Map.of(claim, 7L));
    assertThat(inserts.until(name -> 7)).containsOnlyKeys(claim);
    assertThat(inserts.until(name -> 6)).isEmpty();
  }
}
