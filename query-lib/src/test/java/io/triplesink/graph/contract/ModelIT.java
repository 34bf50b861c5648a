package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.triplesink.graph.Answers;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.internal.migrate.MigrationSteps;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import io.triplesink.graph.text.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random changes with random stamps, from writers that run side by side, fail at any request and
 * replay old changes, while the keyspace migrates. With two or three shards, a prefix is hot at two
 * or three rows, so rows are in all their places, and writers disagree about which.
 */
class ModelIT {
  private static final LongConsumer QUIET = rows -> {};
  private static final int WRITERS = 3;
  private static final List<String> SOURCES = List.of("", "a", "b", "c", "d");

  /** The changes of one record. */
  private record Entry(List<Change> changes, long stamp) {}

  private String keyspace;
  private final List<Entry> log = new ArrayList<>();
  private Random random;
  private int rounds;

  /** Whether changes have sources, as they can where both layouts keep them. */
  private boolean sourced;

  /** Whether some inserts write out their datatype, and so have rows of their own. */
  private boolean spelled;

  /** Whether most inserts have properties, as they can where both layouts keep them. */
  private boolean described;

  @ParameterizedTest
  @MethodSource("io.triplesink.graph.contract.Subject#pairs")
  void everyTableEndsAsOneCleanRunWould(Subject pair) {
    random = new Random(pair.toString().hashCode());
    sourced = pair.keepsSources();
    spelled = pair.layouts().stream().anyMatch(Layout::holdsAnyLiteral);
    described = pair.layouts().stream().allMatch(Layout::holdsProperties);
    keyspace = pair.createFirst();
    Store store = DB.store(keyspace);
    MigrationSteps migrator = store.migrator();
    round(store, () -> {});
    round(store, () -> store.verify(null, Repair.SAFE, "", QUIET));
    assertEqualToModel(store);

    round(store, () -> migrator.start(pair.layouts().get(1)));
    round(store, () -> migrator.backfill(new BackfillOptions(null, 0, false, 2), QUIET));
    assertEqualToModel(store);
    migrator.verifyAndCutover(QUIET);
    round(store, () -> store.verify(null, Repair.SAFE, "", QUIET));
    round(store, () -> migrator.backfill(new BackfillOptions(null, 0, false, 2), QUIET));
    assertEqualToModel(DB.store(keyspace));
  }

  /** Applies new changes and a sample of old ones in any order, beside a step of the migration. */
  private void round(Store store, Runnable step) {
    rounds++;
    List<Entry> work = new ArrayList<>();
    for (int i = 0; i < 20 && !log.isEmpty(); i++) {
      work.add(log.get(random.nextInt(log.size())));
    }
    Stream.generate(this::anyEntry)
        .limit(70)
        .forEach(
            entry -> {
              log.add(entry);
              work.add(entry);
            });
    Collections.shuffle(work, random);
    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (List<Entry> share : Chunks.of(work, work.size() / WRITERS + 1)) {
      Random failures = new Random(random.nextLong());
      writers.add(
          CompletableFuture.runAsync(
              () -> apply(share, failures), task -> new Thread(task).start()));
    }
    step.run();
    writers.forEach(CompletableFuture::join);
    store.schema().current();
  }

  /** Stamps rise from round to round but overlap, and some lie after the start of any migration. */
  private Entry anyEntry() {
    String collection = "c" + random.nextInt(3);
    int kind = random.nextInt(40);
    boolean onTime = rounds > 3 && collection.equals("c0") && random.nextBoolean();
    long stamp = 10L * rounds + random.nextInt(30) + (onTime ? Long.MAX_VALUE / 2 : 0);
    if (kind < 2) {
      return new Entry(List.of(new Change.Deletion(collection)), stamp - 9);
    }
    String source = sourced ? SOURCES.get(random.nextInt(SOURCES.size())) : "";
    List<Change> changes = new ArrayList<>();
    if (kind < 12) {
      changes.add(new Change.Removal(collection, anyTriple(), kind < 7 ? "" : source));
    } else if (kind < 14 && !source.isEmpty()) {
      changes.add(new Change.Retraction(collection, source, false));
    } else {
      if (kind < 20 && !source.isEmpty()) {
        changes.add(new Change.Retraction(collection, source, true));
      }
      for (int n = sourced ? random.nextInt(4) : 0; n >= 0; n--) {
        Triple t = anyTriple();
        Term.Quoted spelling =
            spelled && random.nextInt(3) == 0
                ? new Term.Quoted(
                    Term.ofCell(t.s()),
                    Term.ofCell(t.p()),
                    new Term.Literal(t.o(), Term.Literal.STRING, ""))
                : null;
        ClaimProperties properties =
            described && stamp % 4 > 0
                ? ClaimProperties.of(Map.of("n", stamp % 7))
                : ClaimProperties.NONE;
        changes.add(new Change.Insert(collection, t, source, spelling, properties));
      }
    }
    return new Entry(changes, stamp);
  }

  private Triple anyTriple() {
    return new Triple("e" + random.nextInt(3), "p" + random.nextInt(2), "e" + random.nextInt(4));
  }

  /** A writer that fails is replaced by one that knows nothing, and does that change again. */
  private void apply(List<Entry> entries, Random failures) {
    CqlSession failing =
        DB.watched(
            statement -> {
              if (failures.nextInt(sourced ? 200 : 60) == 0) {
                throw new CancellationException();
              }
            });
    Store store = Database.store(failing, keyspace);
    for (int i = 0; i < entries.size(); ) {
      Entry entry = entries.get(i);
      try {
        if (entry.changes().get(0) instanceof Change.Deletion deletion) {
          store.remover().delete(deletion.collection(), entry.stamp(), rows -> {});
        } else {
          ChangeSet changes = new ChangeSet();
          entry.changes().forEach(change -> changes.add((Change.Edit) change, entry.stamp()));
          store.writer().write(changes);
        }
        i++;
      } catch (CancellationException crash) {
        store = Database.store(failing, keyspace);
      }
    }
  }

  private void assertEqualToModel(Store store) {
    Verification found = store.verify(null, Repair.NONE, "", QUIET);
    assertThat(found.examples()).isEmpty();
    assertThat(found.isClean()).isTrue();
    for (String collection : List.of("c0", "c1", "c2")) {
      Map<Claim, Claim> latest = new HashMap<>();
      for (Entry entry : log.stream().sorted(Comparator.comparingLong(Entry::stamp)).toList()) {
        for (Change change : entry.changes()) {
          if (change instanceof Change.Insert insert
              && insert.collection().equals(collection)
              && log.stream().noneMatch(other -> ends(other, insert, entry.stamp()))) {
            latest.put(
                new Claim(insert.triple(), insert.source()),
                new Claim(insert.triple(), insert.source(), insert.properties()));
          }
        }
      }
      Set<Claim> held = Set.copyOf(latest.values());
      List<Triple> triples = held.stream().map(Claim::triple).toList();
      List<TriplePattern> patterns = Patterns.of(Triples.of("e1 p0 e2"));
      patterns.forEach(pattern -> Answers.check(store, collection, pattern, triples, 3));
      Answers.checkSources(store.sources(collection), held, patterns);
    }
  }

  private static boolean ends(Entry other, Change.Insert insert, long stamp) {
    Change change = other.changes().get(0);
    if (other.stamp() < stamp || !change.collection().equals(insert.collection())) {
      return false;
    }
    if (change instanceof Change.Removal removal) {
      return removal.triple().equals(insert.triple())
          && (removal.source().isEmpty() || removal.source().equals(insert.source()));
    }
    if (change instanceof Change.Retraction retraction) {
      return retraction.source().equals(insert.source())
          && (!retraction.before() || other.stamp() > stamp);
    }
    return change instanceof Change.Deletion;
  }
}
