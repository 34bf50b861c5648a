package io.triplesink.graph.internal.engine.sharded;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Triples;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins the stored format. The expected values were worked out apart from this code. */
class ShardedLayoutTest {
  @ParameterizedTest
  @CsvSource({
    "'', 00000000",
    "'otter', 4b0f1958",
    "'123456789', ac7081cc",
    "'é🦦', b708c0c5",
    "'http://schema.org/Person', 3af06184"
  })
  void theHashNeverChanges(String cell, String hash) {
    assertThat(HexFormat.of().toHexDigits(CellKey.of(cell).hash())).isEqualTo(hash);
  }

  @Test
  void aTripleHasTheseRowsAndPlaces() {
    ShardedLayout layout = ShardedLayout.of(256);
    List<TableRow> rows = layout.rows(new StoredClaim("zoo", Triples.of("otter eats clams")));
    assertThat(rows)
        .extracting(row -> row.table().name() + " " + row.values())
        .containsExactly(
            "sharded_256_s [zoo, 58, otter, 14eats, f2clams, , ]",
            "sharded_256_p [zoo, 14, eats, f2clams, 58otter, , ]",
            "sharded_256_o [zoo, f2, clams, 58otter, 14eats, , ]");
    assertThat(layout.overflows(rows.get(0)))
        .extracting(place -> place.marker().values() + " " + place.row().values().get(1))
        .containsExactly("[zoo, 58, otter, , , , ] 6c", "[zoo, 6c, otter, 14eats, , , ] 5e");
    assertThat(
            ShardedLayout.of(1000)
                .rows(new StoredClaim("zoo", Triples.of("otter eats clams")))
                .get(0)
                .values()
                .get(1))
        .isEqualTo("2d8");
  }

  @Test
  void aClaimHasItsSourceInEachRowAndARowUnderThatSource() {
    StoredClaim claim = new StoredClaim("zoo", Triples.of("otter eats clams"), "123456789");
    assertThat(ShardedLayout.of(256).rows(claim))
        .extracting(row -> row.table().name() + " " + row.values())
        .containsExactly(
            "sharded_256_s [zoo, 58, otter, 14eats, f2clams, 123456789, ]",
            "sharded_256_p [zoo, 14, eats, f2clams, 58otter, 123456789, ]",
            "sharded_256_o [zoo, f2, clams, 58otter, 14eats, 123456789, ]",
            "sharded_256_g [zoo, cc, 123456789, 58otter, f2clams, eats, ]");
  }

  @Test
  void aLongCellIsKeyedByItsDigest() {
    assertThat(CellKey.of("x".repeat(4096)).text()).hasSize(4096);
    TableRow row =
        ShardedLayout.of(256)
            .rows(new StoredClaim("zoo", new Triple("s", "p", "x".repeat(4097))))
            .get(2);
    assertThat(row.values().subList(1, 3))
        .containsExactly(
            "f5", "\u00013e97197f4b8d46a893067c94ab15e195e3d97fb5f24eede5ef047b571240d92b");
    assertThat(row.values().get(6)).isEqualTo("4097:" + "x".repeat(4097));
  }
}
