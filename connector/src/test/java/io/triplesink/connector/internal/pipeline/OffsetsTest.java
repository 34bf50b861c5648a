package io.triplesink.connector.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OffsetsTest {
  private static final TopicPartition PARTITION = new TopicPartition("triples", 0);

  private final Offsets offsets = new Offsets();
  private final Offsets.Progress progress = offsets.follow(PARTITION, 10);
  private final List<Long> checkpoints = new ArrayList<>();

  @Test
  void recordThatWasOnlyReceivedHoldsTheCommitBack() {
    progress.receive(10);

    assertThat(committable(11)).isEqualTo(10);
  }

  @Test
  void durableOffsetIsCommittedOnlyOnceItsCheckpointIsSaved() {
    start(10).complete(null);
    assertThat(committable(11)).isEqualTo(10);

    offsets.saveDurable();

    assertThat(checkpoints).containsExactly(11L);
    assertThat(committable(11)).isEqualTo(11);
  }

  @Test
  void writeThatEndsEarlyWaitsForThoseBeforeIt() {
    CompletableFuture<Void> first = start(10);
    start(11).complete(null);
    start(12);
    offsets.saveDurable();
    assertThat(committable(13)).isEqualTo(10);

    first.complete(null);
    offsets.saveDurable();

    assertThat(committable(13)).isEqualTo(12);
  }

  @Test
  void failedWriteIsNeverPassed() {
    start(10).completeExceptionally(new IllegalStateException());
    start(11).complete(null);
    offsets.saveDurable();

    assertThat(committable(12)).isEqualTo(10);
  }

  @Test
  void recordsThatATransformDroppedAreCommittedOnceAllBeforeThemAreSaved() {
    CompletableFuture<Void> write = start(10);
    assertThat(committable(20)).isEqualTo(10);

    write.complete(null);
    offsets.saveDurable();

    assertThat(committable(20)).isEqualTo(20);
  }

  @Test
  void commitIsNeverAheadOfAConsumerThatWasSentBack() {
    start(10).complete(null);
    start(11);
    offsets.saveDurable();

    assertThat(committable(4)).isEqualTo(4);
  }

  @Test
  void partitionThatStoppedAtABadRecordSettlesBeforeIt() {
    start(10).complete(null);
    progress.receive(11);
    progress.take(11);
    progress.stop();

    offsets.settle(
        () -> {
          offsets.saveDurable();
          return true;
        });

    assertThat(committable(12)).isEqualTo(11);
    assertThat(progress.hasSavedAllTaken()).isFalse();
  }

  @Test
  void asksForACommitOnceForANewPartitionAndOnceForEachSave() {
    assertThat(List.of(offsets.haveMoved(), offsets.haveMoved())).containsExactly(true, false);
    start(10).complete(null);
    offsets.saveDurable();
    assertThat(offsets.haveMoved()).isTrue();
    offsets.saveDurable();
    assertThat(offsets.haveMoved()).isFalse();
  }

  /** Sets a record on its way, and returns its write. */
  private CompletableFuture<Void> start(long offset) {
    CompletableFuture<Void> write = new CompletableFuture<>();
    progress.receive(offset);
    progress.take(offset);
    progress.await(write);
    progress.startedBelow(offset + 1, () -> checkpoints.add(offset + 1));
    return write;
  }

  private long committable(long consumed) {
    return offsets
        .committable(Map.of(PARTITION, new OffsetAndMetadata(consumed)))
        .get(PARTITION)
        .offset();
  }
}
