package io.triplesink.connector.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.graph.change.ChangeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class InboxTest {
  private final Inbox inbox =
      new Inbox(
          SinkConfig.checked(
              Map.of(
                  "cassandra.keyspace", "graph",
                  "batch.size", "3",
                  "linger.ms", "3600000")));

  @Test
  void aPollIsCutIntoFullBatchesAndTheRestLingersUntilItIsHurried() throws InterruptedException {
    inbox.add(poll(0, 7));
    assertThat(batch()).containsExactly(0L, 1L, 2L);
    assertThat(batch()).containsExactly(3L, 4L, 5L);
    assertThat(inbox.take()).extracting(Delivery::offset).containsExactly(6L);
    inbox.add(poll(7, 8));
    inbox.hurry();
    assertThat(batch()).containsExactly(7L);
  }

  @Test
  void aFullBatchWaitsForAWriterAndTakesNoMoreMeanwhile() throws Exception {
    inbox.add(poll(0, 14));
    for (int writer = 0; writer < ChangeWriter.CONCURRENT_WRITES; writer++) {
      batch();
    }
    assertThat(inbox.take()).hasSize(3);
    FutureTask<List<Delivery>> end = new FutureTask<>(inbox::take);
    Thread dispatcher = new Thread(end);
    dispatcher.start();
    while (dispatcher.getState() != Thread.State.WAITING) {
      assertThat(end).isNotDone();
    }
    inbox.freeWriter();
    assertThat(end.get()).isEmpty();
  }

  @Test
  void roomComesBackOnlyWhenAWriteIsDone() throws InterruptedException {
    inbox.add(poll(0, 12));
    batch();
    assertThat(inbox.awaitRoom(System.nanoTime()).changes()).isZero();
    inbox.release(new Size(3, 3), TenantKeyspaces.READY);
    assertThat(inbox.awaitRoom(System.nanoTime()).changes()).isEqualTo(3);
  }

  private List<Long> batch() throws InterruptedException {
    List<Long> offsets = new ArrayList<>();
    for (List<Delivery> some = inbox.take(); !some.isEmpty(); some = inbox.take()) {
      some.forEach(delivery -> offsets.add(delivery.offset()));
    }
    return offsets;
  }

  private static List<Delivery> poll(long from, long to) {
    return LongStream.range(from, to)
        .mapToObj(
            at -> new Delivery(null, at, 0, null, new Size(1, 1), TenantKeyspaces.READY, null))
        .toList();
  }
}
