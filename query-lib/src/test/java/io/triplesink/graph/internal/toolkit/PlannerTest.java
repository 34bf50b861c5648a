package io.triplesink.graph.internal.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
  private static final Function<PartitionKey, Object> THREE_OWNERS =
      key -> Math.floorMod(key.hashCode(), 3);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyMutationIsSentOnceInABatchThatDrawsNoWarning(int seed) {
    Random random = new Random(seed);
    List<Mutation> mutations =
        IntStream.range(0, 5000)
            .mapToObj(
                i ->
                    mutation(
                        "t" + i,
                        "k" + random.nextInt(1 + random.nextInt(2000)),
                        random.nextInt(i % 50 == 0 ? 60_000 : 200)))
            .toList();

    List<List<Mutation>> batches = Planner.plan(mutations, THREE_OWNERS);

    assertThat(batches.stream().flatMap(List::stream).map(Mutation::table).sorted())
        .isEqualTo(mutations.stream().map(Mutation::table).sorted().toList());
    for (List<Mutation> batch : batches) {
      long partitions = batch.stream().map(Mutation::partition).distinct().count();
      assertThat(partitions).isBetween(1L, 10L);
      assertThat(batch.stream().map(Mutation::partition).map(THREE_OWNERS).distinct()).hasSize(1);
      assertThat(batch.stream().mapToInt(Mutation::cellBytes).sum())
          .isLessThan(partitions > 1 ? 5 * 1024 : 256 * 1024);
    }
  }

  @Test
  void smallPartitionsArePackedAndEqualKeysOfDifferentTablesCountOnce() {
    List<Mutation> mutations =
        Stream.of("triples_s", "triples_o")
            .flatMap(table -> IntStream.range(0, 30).mapToObj(i -> mutation(table, "k" + i, 20)))
            .toList();
    assertThat(Planner.plan(mutations, m -> "one node"))
        .extracting(List::size)
        .containsExactly(20, 20, 20);
  }

  @Test
  void largeAndSmallPartitionsShareBatchesSoThatBothLimitsAreUsed() {
    List<Mutation> mutations =
        IntStream.range(0, 100).mapToObj(i -> mutation("t", "k" + i, i < 40 ? 1000 : 20)).toList();
    assertThat(Planner.plan(mutations, m -> "one node")).hasSize(10);
  }

  private static Mutation mutation(String table, String key, int bytes) {
    return new Mutation(table, new PartitionKey("c", key), 1, bytes, null);
  }
}
