package io.triplesink.graph.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchStampsTest {
  private static final Triple TRIPLE = new Triple("s", "p", "o");

  private final BatchStamps stamps = new BatchStamps(new HashMap<>());

  @Test
  void insertsAndReplacementsOfDifferentSourcesShareAStamp() {
    assertThat(List.of(stamp(insert("")), replace("a"), replace("b"), stamp(insert("a"))))
        .containsOnly(stamps.of("c"));
  }

  @Test
  void aReplacementComesAfterAllThatItsSourceHasSaid() {
    assertThat(List.of(stamp(insert("a")), replace("a"), replace("a")))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void whatElseTakesAwayHasAStampToItself() {
    List<Long> given =
        List.of(
            stamp(insert("")),
            stamp(new Change.Removal("c", TRIPLE, "", true)),
            stamp(insert("")),
            stamp(new Change.Removal("c", TRIPLE)),
            stamp(insert("a")),
            stamp(new Change.Retraction("c", "b", false)),
            stamp(insert("b")));
    assertThat(given).isSorted().doesNotHaveDuplicates();
  }

  private static Change.Edit insert(String source) {
    return new Change.Insert("c", TRIPLE, source);
  }

  private long replace(String source) {
    return stamp(new Change.Retraction("c", source, true), insert(source));
  }

  private long stamp(Change.Edit... record) {
    stamps.next(List.of(record));
    return stamps.of("c");
  }
}
