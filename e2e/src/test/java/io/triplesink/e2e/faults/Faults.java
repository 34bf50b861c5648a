package io.triplesink.e2e.faults;

import com.datastax.oss.driver.api.core.RequestThrottlingException;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.session.throttling.RequestThrottler;
import com.datastax.oss.driver.api.core.session.throttling.Throttled;
import com.datastax.oss.driver.internal.core.cql.CqlRequestHandler;
import io.triplesink.graph.testing.Database;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Stands, as the real driver's throttler, between a task and the real server. It reorders requests,
 * fails some as an overloaded cluster would, and at a chosen step fails all as a crash would.
 */
public final class Faults implements RequestThrottler {
  /** Each step of a write, a retraction and a deletion, by its CQL. */
  enum Step {
    INSERT_MANIFEST("INSERT INTO \\S+triples_collection"),
    READ_FENCE("SELECT .*triplesink_fences"),
    INSERT_INDEX("INSERT INTO \\S+triples_[spo]\\b"),
    REMOVE_INDEX("DELETE FROM \\S+triples_[spo]\\b.* s = \\? AND p"),
    REMOVE_MANIFEST("DELETE FROM \\S+triples_collection.* s = "),
    RAISE_FENCE("triplesink_fences.*SET raised"),
    READ_MANIFEST("SELECT s, p, o FROM"),
    DELETE_INDEX("WHERE collection = \\? AND [spo] = \\?$"),
    DELETE_MANIFEST("DELETE FROM \\S+triples_collection.*collection = \\?$"),
    FINISH_FENCE("triplesink_fences.*SET finished"),
    SAVE_CHECKPOINT("INSERT INTO \\S+triplesink_checkpoints"),
    READ_SHARD("SELECT .*sharded_"),
    INSERT_BY_SUBJECT("INSERT INTO \\S+sharded_\\d+_s"),
    INSERT_BY_OBJECT("INSERT INTO \\S+sharded_\\d+_o"),
    REMOVE_FROM_SHARD("DELETE FROM \\S+sharded_\\d+_p.*third = \\?$"),
    DELETE_SHARD("DELETE FROM \\S+sharded_\\d+_p.*shard = \\?$"),
    MARK_REMOVAL("source_fences.*SET finished = \\? WHERE"),
    INSERT_BY_SOURCE("INSERT INTO \\S+sharded_\\d+_g"),
    READ_SOURCE_FENCE("SELECT .*source_fences"),
    RAISE_SOURCE_FENCE("source_fences.*SET collection = \\?, raised"),
    READ_BY_SOURCE("SELECT .*sharded_\\d+_g"),
    REMOVE_CLAIM("DELETE FROM \\S+sharded_\\d+_o.*source = \\?$"),
    REMOVE_BY_SOURCE("DELETE FROM \\S+sharded_\\d+_g.*fourth = \\?$"),
    DELETE_SOURCE("DELETE FROM \\S+sharded_\\d+_g.*first = \\?$"),
    FINISH_SOURCE_FENCE("source_fences.*SET collection = \\?, finished"),
    INSERT_BY_COLLECTION("INSERT INTO \\S+quads_by_collection"),
    INSERT_BY_ENTITY("INSERT INTO \\S+quads_by_entity"),
    READ_BY_COLLECTION("SELECT .*quads_by_collection"),
    READ_BY_ENTITY("SELECT .*quads_by_entity"),
    REMOVE_BY_COLLECTION("DELETE FROM \\S+quads_by_collection.*lang = \\?$"),
    REMOVE_BY_ENTITY("DELETE FROM \\S+quads_by_entity.*lang = \\?$"),
    DELETE_GRAPH("DELETE FROM \\S+quads_by_collection.* d = \\?$"),
    DELETE_ENTITY("DELETE FROM \\S+quads_by_entity.*entity = \\?$");

    /** The steps that there are on some tables. */
    static Set<Step> on(List<String> tables, boolean sources) {
      if (tables.equals(Database.QUADS)) {
        Set<Step> steps = EnumSet.range(FINISH_SOURCE_FENCE, DELETE_ENTITY);
        steps.addAll(List.of(READ_FENCE, RAISE_FENCE, FINISH_FENCE, SAVE_CHECKPOINT));
        steps.addAll(List.of(MARK_REMOVAL, READ_SOURCE_FENCE, RAISE_SOURCE_FENCE));
        return steps;
      }
      if (!tables.equals(Database.SHARDED)) {
        return EnumSet.range(INSERT_MANIFEST, SAVE_CHECKPOINT);
      }
      Set<Step> steps = EnumSet.range(FINISH_FENCE, sources ? FINISH_SOURCE_FENCE : MARK_REMOVAL);
      steps.addAll(List.of(READ_FENCE, RAISE_FENCE));
      return steps;
    }

    final Pattern cql;

    Step(String cql) {
      this.cql = Pattern.compile(cql);
    }
  }

  /** What happens to the task that is running. */
  static final class Fate {
    final Random random;
    volatile Step crashAt;
    volatile boolean crashed;
    volatile boolean outage;

    /** A new keyspace takes until this is done. */
    volatile CompletableFuture<?> keyspaceCreation = CompletableFuture.completedFuture(null);

    Fate(long seed) {
      random = new Random(seed);
    }
  }

  static volatile Fate next;

  private final Fate fate = next;

  public Faults(DriverContext unused) {}

  @Override
  public void register(Throttled request) {
    if (!(request instanceof CqlRequestHandler handler)) {
      request.onThrottleReady(false);
      return;
    }
    if (statementOf(handler) instanceof SimpleStatement simple
        && simple.getQuery().startsWith("CREATE KEYSPACE")) {
      fate.keyspaceCreation.thenRun(() -> request.onThrottleReady(false));
      return;
    }
    Step step = fate.crashAt;
    if (fate.crashed
        || (step != null && queries(statementOf(handler)).anyMatch(step.cql.asPredicate()))) {
      fate.crashed = true;
      throw new IllegalStateException("crashed at " + step);
    }
    if (fate.outage || fate.random.nextInt(50) == 0) {
      request.onThrottleFailure(new RequestThrottlingException("overloaded"));
    } else {
      CompletableFuture.delayedExecutor(
              fate.random.nextInt(8), TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> request.onThrottleReady(false));
    }
  }

  private static Statement<?> statementOf(CqlRequestHandler handler) {
    return (Statement<?>)
        org.junit.platform.commons.function.Try.call(
                () -> CqlRequestHandler.class.getDeclaredField("initialStatement"))
            .andThen(field -> ReflectionSupport.tryToReadFieldValue(field, handler))
            .getOrThrow(IllegalStateException::new);
  }

  private static Stream<String> queries(Statement<?> statement) {
    if (statement instanceof BatchStatement batch) {
      return StreamSupport.stream(batch.spliterator(), false).flatMap(Faults::queries);
    }
    return statement instanceof BoundStatement bound
        ? Stream.of(bound.getPreparedStatement().getQuery())
        : Stream.empty();
  }

  @Override
  public void signalSuccess(Throttled request) {}

  @Override
  public void signalError(Throttled request, Throwable error) {}

  @Override
  public void signalTimeout(Throttled request) {}

  @Override
  public void close() {}
}
