package io.triplesink.formats.internal;

import static io.triplesink.formats.internal.Records.DECODER;
import static io.triplesink.formats.internal.Records.ORIGIN;
import static io.triplesink.formats.internal.Records.refusal;
import static io.triplesink.formats.internal.Records.split;
import static io.triplesink.formats.internal.Records.triples;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.triplesink.formats.W3cSuite;
import io.triplesink.formats.W3cSuite.Case;
import io.triplesink.formats.W3cSuite.Kind;
import io.triplesink.formats.internal.Records.Load;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Origin;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class W3cTest {
  @Test
  void manifestsListEveryTest() throws IOException {
    assertThat(W3cSuite.cases().stream().collect(groupingBy(Case::kind, counting())))
        .isEqualTo(Map.of(Kind.POSITIVE, 175L, Kind.NEGATIVE, 179L, Kind.EVALUATION, 145L));
  }

  @TestFactory
  Stream<DynamicTest> everyTestGivesItsVerdict() throws IOException {
    return W3cSuite.cases().stream().map(test -> dynamicTest(test.name(), () -> check(test)));
  }

  private static void check(Case test) throws IOException {
    if (test.kind() == Kind.NEGATIVE) {
      assertThat(refusal(() -> asRecord(test))).hasLineCount(1);
      return;
    }
    Load file = Load.of(split(test.input(), test.format(), test.base()));
    assertThat(file.reports()).as(test.name()).isEmpty();
    // An empty file has no pieces, and an empty record is bad.
    if (test.input().length > 0) {
      assertThat(triples(asRecord(test))).as(test.name()).isEqualTo(file.triples());
    }
    if (test.kind() == Kind.EVALUATION) {
      assertThat(test.isMetBy(file.triples())).as("%s: %s", test, file.triples()).isTrue();
    }
  }

  private static Decoded asRecord(Case test) {
    Origin origin = new Origin(ORIGIN.collection(), ORIGIN.scope(), test.base());
    return DECODER.decode(test.input(), test.format().contentType(), origin);
  }
}
