package io.triplesink.connector.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.connector.internal.pipeline.Continuity.Verdict;
import io.triplesink.formats.log.CommitNote;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ContinuityTest {
  private static final OptionalLong UNKNOWN = OptionalLong.empty();

  private record Log(String topicId, OptionalLong position, OptionalLong start)
      implements Continuity.Log {
    Log(String topicId, long position, long start) {
      this(topicId, OptionalLong.of(position), OptionalLong.of(start));
    }
  }

  private final Continuity atTen = new Continuity("a", 10, CommitNote.NONE);

  @Test
  void pollThatGoesOnNeedsNoAnswerFromKafka() {
    assertThat(atTen.judge(new Log("a", UNKNOWN, UNKNOWN), List.of(10L, 12L)))
        .isEqualTo(Verdict.CONTINUES);
    assertThat(atTen.next()).isEqualTo(13);
  }

  @Test
  void gapAboveTheStartOfTheLogIsNoLoss() {
    assertThat(atTen.judge(new Log("a", 17, 10), List.of(15L))).isEqualTo(Verdict.CONTINUES);
    assertThat(atTen.next()).isEqualTo(17);
    assertThat(atTen.lost()).isZero();
  }

  @Test
  void gapIsNotPassedUntilKafkaHasAnswered() {
    assertThat(atTen.judge(new Log("a", UNKNOWN, UNKNOWN), List.of(15L)))
        .isEqualTo(Verdict.READ_AGAIN);
    assertThat(atTen.next()).isEqualTo(10);
  }

  @Test
  void consumerThatJumpedToTheEndIsSentToWhatIsLeftAndTheLossCountsOnce() {
    assertThat(atTen.judge(new Log("a", 30, 14), List.of())).isEqualTo(Verdict.LOST);
    assertThat(atTen.next()).isEqualTo(14);
    assertThat(atTen.judge(new Log("a", 15, 14), List.of(14L))).isEqualTo(Verdict.CONTINUES);
    assertThat(atTen.lost()).isEqualTo(4);
  }

  @Test
  void lossAddsToTheLastTasksAndLeavesOutTheMarkersThatItHadPassed() {
    CommitNote note = CommitNote.parse(new CommitNote("a", 11, -1, 5, 1, "").metadata());
    Continuity markerOnly = new Continuity("a", 10, note);
    Continuity more = new Continuity("a", 10, note);

    assertThat(markerOnly.judge(new Log("a", 11, 11), List.of())).isEqualTo(Verdict.READ_AGAIN);
    assertThat(more.judge(new Log("a", 13, 13), List.of())).isEqualTo(Verdict.LOST);
    assertThat(List.of(markerOnly.lost(), more.lost())).containsExactly(5L, 7L);
  }

  @Test
  void truncationIsSeenBeforeAnyRecordComes() {
    assertThat(atTen.judge(new Log("a", 7, 0), List.of())).isEqualTo(Verdict.REWOUND);
    assertThat(atTen.next()).isEqualTo(7);
  }

  @Test
  void topicWithAnotherIdIsReadFromItsStartThoughItsOffsetsGoOn() {
    Continuity restarted = new Continuity("b", 10, new CommitNote("a", 10, -1, 0, 0, ""));
    for (Continuity continuity : List.of(atTen, restarted)) {
      assertThat(continuity.judge(new Log("b", 11, 0), List.of(10L))).isEqualTo(Verdict.REMADE);
      assertThat(continuity.read()).isZero();
      assertThat(continuity.judge(new Log("b", 1, 0), List.of(0L))).isEqualTo(Verdict.CONTINUES);
    }
  }

  @Test
  void idThatIsUnknownForAWhileIsNoOtherTopic() {
    Continuity late = new Continuity("", 10, CommitNote.NONE);

    assertThat(atTen.judge(new Log("", 10, 0), List.of())).isEqualTo(Verdict.CONTINUES);
    assertThat(late.judge(new Log("a", 10, 0), List.of())).isEqualTo(Verdict.READ_AGAIN);
    assertThat(List.of(atTen, late))
        .allMatch(each -> each.topicId().equals("a") && each.next() == 10);
  }
}
