package io.triplesink.connector.internal.clock;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.connector.internal.clock.PartitionClock.Kind;
import io.triplesink.graph.change.Checkpoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionClockTest {
  @Test
  void stampsFollowTheLogWhenTimesStandStillOrGoBack() {
    PartitionClock clock = clock(new TreeMap<>(), 0);
    long[] times = {5, 5, 3, 9};

    assertThat(
            IntStream.range(0, times.length)
                .mapToLong(i -> clock.tick(i, times[i], times[i], Kind.USUAL).stamp()))
        .containsExactly(5000L, 5001L, 5002L, 9000L);
  }

  @Test
  void recordRefusedForItsDateIsRefusedAgainOnceThatDateHasCome() {
    TreeMap<Long, Checkpoint> saved = new TreeMap<>();
    PartitionClock first = clock(saved, 0);
    first.tick(0, 900, 900, Kind.FROM_FUTURE);
    first.checkpoint().run();

    PartitionClock replay = clock(saved, 0);

    assertThat(replay.tick(0, 900, 900, Kind.USUAL).refusedBefore()).isTrue();
    assertThat(replay.tick(1, 5, 5, Kind.USUAL)).isEqualTo(new PartitionClock.Tick(5000, false));
  }

  @Test
  void replayFromAnyOffsetNeverStampsHigherAndIsExactFromTheNextCheckpoint() {
    Random random = new Random(1);
    long[] times = random.longs(200, 1, 20).toArray();
    TreeMap<Long, Checkpoint> saved = new TreeMap<>();
    PartitionClock first = clock(saved, 0);
    long[] stamps = new long[times.length];
    for (int offset = 0; offset < times.length; offset++) {
      stamps[offset] = first.tick(offset, times[offset], times[offset], Kind.USUAL).stamp();
      if (random.nextInt(10) == 0 || offset == times.length - 1) {
        first.checkpoint().run();
      }
    }

    for (long from = 0; from < times.length; from++) {
      PartitionClock replay = clock(saved, from);
      for (int offset = (int) from; offset < times.length; offset++) {
        long least = offset >= saved.ceilingKey(from) ? stamps[offset] : 1;
        assertThat(replay.tick(offset, times[offset], times[offset], Kind.USUAL).stamp())
            .isBetween(least, stamps[offset]);
      }
    }
  }

  @Test
  void partlyBadRecordHasAFreeStampBeforeItsOwnUnlessAnEarlierReleaseStampedIt() {
    PartitionClock clock = clock(new TreeMap<>(), 0);

    assertThat(IntStream.range(0, 4).mapToLong(i -> clock.tick(i, 5, 5, Kind.PARTLY_BAD).stamp()))
        .containsExactly(5000L, 5001L, 5003L, 5005L);
  }

  @Test
  void checkpointsOfATopicThatWasMadeAgainAreDropped() {
    TreeMap<Long, Checkpoint> saved = new TreeMap<>();
    PartitionClock old = clock(saved, 0);
    for (int offset = 0; offset < 9; offset++) {
      old.tick(offset, 900, 900, Kind.USUAL);
      old.checkpoint().run();
    }

    PartitionClock anew = clock(saved, 0);

    assertThat(IntStream.range(0, 3).mapToLong(i -> anew.tick(i, 5, 5, Kind.USUAL).stamp()))
        .containsExactly(5000L, 5001L, 5002L);
    assertThat(saved).isEmpty();
  }

  private static PartitionClock clock(TreeMap<Long, Checkpoint> saved, long from) {
    return new PartitionClock(
        new PartitionClock.Storage() {
          @Override
          public Optional<Checkpoint> atOrBefore(long offset) {
            return Optional.ofNullable(saved.floorEntry(offset)).map(Map.Entry::getValue);
          }

          @Override
          public List<Checkpoint> after(long offset) {
            return saved.tailMap(offset, false).values().stream().limit(3).toList();
          }

          @Override
          public long endOfSingleStamps() {
            return 2;
          }

          @Override
          public void save(Checkpoint checkpoint) {
            saved.put(checkpoint.offset(), checkpoint);
          }

          @Override
          public void dropAfter(long offset) {
            saved.tailMap(offset, false).clear();
          }
        },
        from);
  }
}
