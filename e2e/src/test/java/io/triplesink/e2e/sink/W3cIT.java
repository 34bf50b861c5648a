package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Sink;
import io.triplesink.formats.W3cSuite;
import io.triplesink.formats.record.Format;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.TriplePattern;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class W3cIT {
  @Test
  void everyTestGivesItsVerdictAndReadsBackFromCassandra() throws IOException {
    List<W3cSuite.Case> cases = W3cSuite.cases();
    try (Sink sink = SITE.sink(1).with("named.graphs", "merge").start();
        KnowledgeGraph graph = DB.graph(sink.name)) {
      for (W3cSuite.Case test : cases) {
        // A record has no address, so a Turtle test is told its own.
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        if (test.format() == Format.TURTLE) {
          value.writeBytes(("@base <" + test.base() + "> .\n").getBytes(UTF_8));
        }
        value.writeBytes(test.input());
        ProducerRecord<byte[], byte[]> record =
            new ProducerRecord<>(sink.name, test.name().getBytes(UTF_8), value.toByteArray());
        record.headers().add("Content-Type", test.format().contentType().getBytes(UTF_8));
        SITE.producer().send(record);
      }
      sink.drain();

      Set<String> refused = new HashSet<>();
      SITE.topics()
          .read(sink.name + ".dead", letter -> refused.add(new String(letter.key(), UTF_8)));
      assertThat(cases)
          .hasSize(499)
          .allSatisfy(
              test -> {
                // An empty value is always a bad record, since it may be a tombstone gone wrong.
                boolean empty = test.input().length == 0 && test.format() != Format.TURTLE;
                assertThat(refused.contains(test.name()))
                    .isEqualTo(test.kind() == W3cSuite.Kind.NEGATIVE || empty);
                if (test.kind() != W3cSuite.Kind.POSITIVE) {
                  assertThat(test.isMetBy(graph.find(test.name(), TriplePattern.ANY).toList()))
                      .isTrue();
                }
              });
    }
  }
}
