package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.SHARDED;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.devstack.Checkout;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The connector follows the layout that each keyspace has. */
@Tag("slow")
class LayoutsIT {
  private static final Triple LONG = new Triple("otter", "says", "x".repeat(4 << 20));
  private static final Triple GONE = new Triple("otter", "said", "y".repeat(70_000));
  private static final Triple SHORT = of("otter eats clams");

  @Test
  void eachTenantsLayoutDecidesWhetherALongObjectIsBad() throws IOException {
    String four = DB.create(Database.newName(), FOUR);
    String fresh = Database.newName();
    try (Sink sink = SITE.sink(1).on(SHARDED).with("tenant.source", "record")) {
      for (String tenant : List.of(four, fresh)) {
        sink.send(null, Sink.inserting("zoo", List.of(SHORT, LONG, GONE)), "user", tenant);
        String key = "{'collection':'zoo','s':'otter','p':'said','o':'" + GONE.o() + "'}";
        sink.send(key.replace('\'', '"'), null, "user", tenant);
      }
      sink.start().drain();

      DB.assertHolds(four, FOUR, "zoo", List.of(SHORT));
      DB.assertHolds(fresh, SHARDED, "zoo", List.of(SHORT, LONG));
      assertThat(sink.deadLetters())
          .zipSatisfy(
              List.of(
                  "offset 0: triple 2 cannot be stored: .*key limit.*; triple 3 cannot",
                  "offset 1: the key cannot be used: .*key limit"),
              (letter, cause) -> assertThat(letter).containsPattern(cause));
      assertThat(SITE.workerLog())
          .contains("keyspace " + four + " exists, and keeps the four tables")
          .doesNotContain("keyspace " + fresh + " exists");
    }
  }

  @Test
  void keyspaceFromTheShippedScriptNeedsNoSettingAndDrawsNoWarning() throws IOException {
    try (Sink sink = SITE.sink(1).with("schema.create", "false")) {
      String script = Files.readString(Checkout.root().resolve("config/schema-sharded.cql"));
      Stream.of(script.replaceAll("--.*", "").strip().split(";"))
          .map(cql -> cql.replaceAll("\\bgraph\\b", sink.name).replace("factor': 3", "factor': 1"))
          .forEach(DB::run);
      Set<String> tables = DB.tables(sink.name);
      sink.insert("zoo", SHORT, GONE);
      sink.start().drain();

      DB.assertHolds(sink.name, List.of("sharded_256_o"), "zoo", List.of(SHORT, GONE));
      assertThat(DB.tables(sink.name)).isEqualTo(tables);
      assertThat(SITE.workerLog()).doesNotContain("keyspace " + sink.name + " exists");
    }
  }
}
