package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.query.stats.Census;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StatsIT {
  @ParameterizedTest
  @EnumSource(LayoutKind.class)
  void smallCollectionIsCountedAndLargeOneEstimated(LayoutKind layout) {
    String keyspace = Database.newName();
    KnowledgeGraph graph =
        DB.graph(keyspace, "schema.layout", layout.name().toLowerCase(Locale.ROOT));
    graph.insertAll(
        "c",
        IntStream.range(0, 6000)
            .mapToObj(i -> new Triple("s" + i / 2, i % 2 == 0 ? "is" : "p" + i % 60, "o" + i))
            .toList());
    graph.insertAll("other", Triples.numbered(0, 500));

    Stats exact = graph.stats("c");
    assertThat(exact.triples()).isEqualTo(new Count(6000, false));
    assertThat(exact.sources()).isEqualTo(new Count(0, false));
    assertThat(exact.predicates().entrySet())
        .hasSize(20)
        .startsWith(
            Map.entry("is", new Count(3000, false)), Map.entry("p1", new Count(100, false)));
    assertThat(graph.stats("none"))
        .isEqualTo(new Stats(new Count(0, false), new Count(0, false), Map.of()));

    Store store = DB.store(keyspace);
    Stats rough = new Census(store.keyspace(), store.reader(), "c", 1500).take(Stream.of("doc"));
    assertThat(rough.triples().estimate()).isTrue();
    assertThat(rough.triples().value()).isCloseTo(6000, withinPercentage(15));
    assertThat(rough.predicates().get("is").estimate()).isTrue();
    assertThat(rough.predicates().get("is").value()).isCloseTo(3000, withinPercentage(15));
    assertThat(rough.sources()).isEqualTo(new Count(1, false));
  }
}
