package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Waits;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.model.Difference;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("io.triplesink.graph.contract.Subject#engines")
class VerifyIT extends Contract {

  private static final Pattern OBJECT = Pattern.compile("o\\d+'");

  private final List<Triple> triples = Triples.numbered(0, 500);

  /** The kind of a difference that these tables hold. */
  private String kindIn(List<String> holders) {
    boolean listed =
        Layout.tablesOf(subject.layouts()).stream()
            .anyMatch(table -> !table.isIndex() && holders.contains(table.label()));
    return listed ? "MISSING" : "ORPHANED";
  }

  /** These tests verify all of a keyspace, so each has its own. */
  @BeforeEach
  void write() {
    create();
    plain.sources("c").insertAll("", triples);
  }

  @Test
  void rowsDeletedOrAddedByHandAreFoundAndTrustMendsThem() {
    assertThat(verify(null, Repair.NONE).isClean()).isTrue();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < tables().size(); i++) {
      String table = tables().get(i);
      DB.deleteRow(keyspace, table, "c", triples.get(i));
      DB.put(keyspace, table, "c", List.of(new Triple("stray", "in", table)));
      List<String> others = tables().stream().filter(other -> !other.equals(table)).toList();
      expected.add(kindIn(others) + " " + triples.get(i) + " " + others.size());
      expected.add(kindIn(List.of(table)) + " " + new Triple("stray", "in", table) + " 1");
    }

    assertThat(
            verify(null, Repair.NONE).examples().stream()
                .map(d -> d.kind() + " " + d.triple() + " " + d.presentIn().size()))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(verify("another", Repair.NONE).isClean()).isTrue();
    Verification repair = verify(null, Repair.TRUST_MANIFEST);

    assertThat(repair.isClean()).isTrue();
    assertThat(repair.repaired()).isEqualTo(2L * tables().size());
    Set<Triple> manifest = new HashSet<>(triples.subList(1, 500));
    manifest.add(new Triple("stray", "in", tables().get(0)));
    DB.assertHolds(keyspace, tables(), "c", manifest);
  }

  /** How many reads a table takes depends on timing, so the page is chosen by what it holds. */
  @Test
  void failedLastPageOfAnyTableFailsTheVerification() {
    for (String table : tables()) {
      AtomicReference<String> lastObject = new AtomicReference<>();
      Consumer<String> note =
          page -> OBJECT.matcher(page).results().forEach(each -> lastObject.set(each.group()));
      assertThat(verifyReading(table, note).isClean()).isTrue();

      Consumer<String> failLast =
          page -> {
            if (page.contains(lastObject.get())) {
              throw new GraphException("no page");
            }
          };
      assertThatThrownBy(() -> verifyReading(table, failLast)).hasMessageContaining("no page");
    }
  }

  /** Shows the rows of each page of a table, as text, before the verification reads them. */
  private Verification verifyReading(String label, Consumer<String> beforeRead) {
    String table = label.replaceFirst("\\(.*", "");
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains('"' + table + '"')) {
                ResultSet page = DB.session().execute(statement);
                beforeRead.accept(
                    Stream.generate(page::one)
                        .limit(page.getAvailableWithoutFetching())
                        .map(Row::getFormattedContents)
                        .collect(joining()));
              }
            });
    return Database.store(session, keyspace).verify(null, Repair.NONE, "", rows -> {});
  }

  @Test
  void plainRepairKeepsEveryOnlyCopyAndLeavesWhatNeedsTrust() {
    DB.put(keyspace, tables().get(tables().size() - 1), "c", List.of(Triples.of("only in o")));
    DB.deleteRow(keyspace, tables().get(tables().size() - 2), "c", triples.get(0));

    assertThat(verify(null, Repair.SAFE).examples())
        .extracting(Difference::triple)
        .containsExactly(triples.get(0));
    assertThat(verify(null, Repair.TRUST_ANY).isClean()).isTrue();
    DB.assertHolds(
        keyspace,
        tables(),
        "c",
        Stream.concat(triples.stream(), Stream.of(Triples.of("only in o"))).toList());
  }

  @Test
  void plainRepairRefillsAnyTruncatedTableBesideALiveWriter() {
    AtomicBoolean writing = new AtomicBoolean(true);
    Set<Triple> live = new HashSet<>();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; writing.get(); i++) {
                Triple triple = new Triple("live" + i % 97, "p", "o");
                if (live.add(triple)) {
                  plain.sources("live").insertAll("", List.of(triple));
                } else {
                  live.remove(triple);
                  plain.sources("live").remove("", triple);
                }
              }
            },
            work -> new Thread(work).start());
    try {
      for (String table : Database.SLOW ? tables() : tables().subList(0, 1)) {
        DB.run("TRUNCATE " + keyspace + "." + table.replaceAll("\\(.*", ""));
        assertThat(verifyBesideWriters(Repair.SAFE).repaired()).isGreaterThanOrEqualTo(500);
        DB.assertHolds(keyspace, tables(), "c", triples);
      }
    } finally {
      writing.set(false);
    }
    writer.join();
    assertThat(verifyBesideWriters(Repair.NONE).isClean()).isTrue();
    DB.assertHolds(keyspace, tables(), "live", live);
  }

  @Test
  void repairFinishesADeletionAndBringsNothingBack() {
    String table = tables().get(1);
    DB.put(keyspace, table, "c", Triples.of("left behind orphan"), 7);
    long stamp = WallClock.stamp();
    Keyspace stored = DB.store(keyspace).keyspace();
    stored.send(Fences.ofCollections(stored).raising(Map.of("c", stamp)));
    triples.subList(0, 8).forEach(triple -> DB.deleteRow(keyspace, table, "c", triple));

    Verification found = verify(null, Repair.NONE);
    assertThat(found.unfinishedDeletions()).containsExactly("c");
    assertThat(found.differences()).isEqualTo(Map.of(Difference.Kind.HALF_DELETED, 9L));
    assertThat(verify(null, Repair.SAFE).isClean()).isTrue();
    DB.assertHolds(keyspace, tables(), "c", List.of());
  }

  private Verification verify(String collection, Repair repair) {
    return DB.store(keyspace).verify(collection, repair, "", rows -> {});
  }

  private Verification verifyBesideWriters(Repair repair) {
    return Store.of(
            new Schema(
                plain.keyspace(), plain.schema().settings(), Database.LAYOUTS, Waits.DEFAULT))
        .verify(null, repair, "", rows -> {});
  }
}
