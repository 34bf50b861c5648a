package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.OverloadedException;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

/** A node that is slow, or gives up on a read, changes no answer. */
class SlowNodeIT {
  private static final Node NODE = DB.session().getMetadata().getNodes().values().iterator().next();
  private static final int TRIPLES = 20;

  /** What Cassandra 5 sends when a node stops its own read at the deadline. */
  private static ReadFailureException gaveUp() {
    return new ReadFailureException(
        NODE, ConsistencyLevel.ONE, 0, 1, 1, false, Map.of(InetAddress.getLoopbackAddress(), 0));
  }

  private static String backfilled() {
    String keyspace = DB.legacyKeyspace();
    DB.put(keyspace, "triples", "c", Triples.numbered(0, TRIPLES));
    DB.store(keyspace).migrator().backfill(new BackfillOptions(null, 0, false, 1), n -> {});
    return keyspace;
  }

  @Test
  void smallCollectionIsCountedThoughThatOutlastsTheTimeForAnEstimate() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    DB.graph(keyspace).insertAll("c", Triples.numbered(0, TRIPLES));
    AtomicBoolean stalled = new AtomicBoolean();
    CqlSession slow =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("triples_collection\" WHERE")
                  && !stalled.getAndSet(true)) {
                Futures.sleep(Duration.ofMillis(10_100));
              }
            });

    Store store = Database.store(slow, keyspace);
    assertThat(store.stats(store.reader(), "c").triples()).isEqualTo(new Count(TRIPLES, false));
    assertThat(stalled).isTrue();
  }

  @Test
  void readFailureWithNoReasonCountsAsATimeout() {
    String keyspace = backfilled();
    AtomicBoolean failed = new AtomicBoolean();
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement)
                  .contains("triples\" WHERE collection = ? AND p = ? LIM")) {
                failed.set(true);
                throw gaveUp();
              }
            });

    assertThat(Database.store(session, keyspace).verify(null, Repair.NONE, "", n -> {}).isClean())
        .isTrue();
    assertThat(failed).isTrue();
  }

  @Test
  void laterFailureDoesNotHideASampleThatDiffers() {
    String keyspace = backfilled();
    AtomicLong read = new AtomicLong();
    LongConsumer emptyAfterTheScans =
        rows -> {
          if (read.addAndGet(rows) == Database.FIVE.size() * TRIPLES) {
            DB.run("TRUNCATE " + keyspace + ".triples_p");
          }
        };
    CqlSession session =
        DB.watched(
            statement -> {
              if (Database.cqlOf(statement).contains("triples_o\" WHERE collection = ?")) {

                throw new OverloadedException(NODE);
              }
            });

    Verification result =
        Database.store(session, keyspace).verify(null, Repair.NONE, "", emptyAfterTheScans);

    assertThat(result.differingLookups()).first().asString().startsWith("the p lookup in \"c\"");
  }
}
