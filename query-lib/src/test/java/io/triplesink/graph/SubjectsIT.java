package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Looking up several subjects at once. */
class SubjectsIT {
  private static final String UNSTORABLE = "x".repeat(5 << 20);

  @ParameterizedTest
  @CsvSource({
    "schema.layout, four_table",
    "schema.layout, sharded",
    "schema.layout, trustgraph2",
    "write.mode, legacy"
  })
  void subjectComesWholeOrNotAtAll(String setting, String value) {
    KnowledgeGraph graph =
        KnowledgeGraph.over(DB.session(), DB.settings(Database.newName()).with(setting, value));
    List<Integer> sizes = List.of(0, 1, 99, 100, 1200, 2, 3, 4, 5, 6, 7, 8, 9);
    Map<String, List<Triple>> stored = new HashMap<>();
    for (int size : sizes) {
      stored.put(
          "urn:s" + size,
          IntStream.range(0, size)
              .mapToObj(i -> new Triple("urn:s" + size, "urn:p" + i % 20, "urn:o" + i))
              .toList());
    }
    graph.insertAll("c", stored.values().stream().flatMap(List::stream).toList());
    stored.put(UNSTORABLE, List.of());

    for (TriplePattern pattern :
        List.of(
            TriplePattern.ANY,
            new TriplePattern(null, "urn:p1", null),
            new TriplePattern(null, null, "urn:o1"),
            new TriplePattern(null, "urn:p1", "urn:o21"))) {
      Map<String, List<Triple>> found =
          graph
              .findSubjectsAsync("c", stored.keySet(), pattern.p(), pattern.o(), Room.endless())
              .join();

      stored.forEach(
          (subject, triples) -> {
            List<Triple> expected =
                triples.stream()
                    .filter(each -> pattern.p() == null || each.p().equals(pattern.p()))
                    .filter(each -> pattern.o() == null || each.o().equals(pattern.o()))
                    .toList();
            if (expected.size() < 100) {
              assertThat(found.get(subject)).containsExactlyInAnyOrderElementsOf(expected);
            } else {
              assertThat(found.get(subject)).isNull();
            }
          });
    }
  }
}
