package io.triplesink.benchmarks.data;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DatasetTest {
  private static final Dataset DATA = Dataset.generated(8000);

  @Test
  void generatedTriplesAreDistinctAndTheSameEachTime() {
    assertThat(Set.copyOf(DATA.triples())).hasSize(8000);
    assertThat(Dataset.generated(8000).checksum()).isEqualTo(DATA.checksum());
  }

  @Test
  void aFewObjectsAreEverywhereAndMostAreRare() {
    List<Long> uses =
        DATA.triples().stream().collect(groupingBy(Triple::o, counting())).values().stream()
            .sorted()
            .toList();
    assertThat(uses.get(uses.size() / 2)).isEqualTo(1);
    assertThat(uses.get(uses.size() - 1)).isGreaterThan(100);
  }

  @Test
  void eachTripleIsInTheCollectionThatItIsWrittenTo() {
    Dataset dealt = DATA.dealtTo(7);
    List<StoredTriple> written = new ArrayList<>();
    dealt.forEachCollection(
        (name, run) -> run.forEach(t -> written.add(new StoredTriple(name, t))));
    assertThat(written).isEqualTo(dealt.rows().toList());
  }

  @Test
  void checksumIgnoresOrderButNotPosition() {
    Triple ab = new Triple("a", "p", "b");
    Triple cd = new Triple("c", "p", "d");
    assertThat(sum(ab, cd))
        .isEqualTo(sum(cd, ab))
        .isNotEqualTo(sum(new Triple("b", "p", "a"), cd))
        .isNotEqualTo(sum(new Triple("a", "p", "d"), new Triple("c", "p", "b")));
  }

  private static Checksum sum(Triple... triples) {
    return new Dataset("few", List.of(triples), 1).checksum();
  }
}
