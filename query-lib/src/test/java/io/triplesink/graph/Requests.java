package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import io.triplesink.graph.testing.Database;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.StreamSupport;

/** The real session, with a record of what is sent through it, and of how much is out at a time. */
final class Requests {
  private final Queue<Statement<?>> sent = new ConcurrentLinkedQueue<>();
  private int open;
  private long openBytes;
  private int mostOpen;
  private long mostOpenBytes;
  private final AtomicLong mostLongRows = new AtomicLong();
  private final AtomicLong rows = new AtomicLong();

  CqlSession session() {
    return (CqlSession)
        Proxy.newProxyInstance(
            CqlSession.class.getClassLoader(),
            new Class<?>[] {CqlSession.class},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("executeAsync")) {
                return method.invoke(DB.session(), arguments);
              }
              Statement<?> statement = (Statement<?>) arguments[0];
              long bytes = statement.computeSizeInBytes(DB.session().getContext());
              sent.add(statement);
              count(1, bytes);
              return countLongRows(statement)
                  .thenCompose(counted -> DB.session().executeAsync(statement))
                  .whenComplete((reply, failure) -> count(-1, -bytes))
                  .whenComplete(
                      (reply, failure) -> rows.addAndGet(reply == null ? 0 : reply.remaining()));
            });
  }

  /**
   * Asks for the long cells of the very rows that a read of shards is about to make a node load.
   */
  private CompletionStage<?> countLongRows(Statement<?> statement) {
    String cql = Database.cqlOf(statement);
    if (!(statement instanceof BoundStatement read) || !cql.matches("SELECT .*sharded_.*LIMIT.*")) {
      return CompletableFuture.completedFuture(null);
    }
    SimpleStatement twin =
        SimpleStatement.newInstance(
                "SELECT long_cells" + cql.substring(cql.indexOf(" FROM ")),
                read.getValues().toArray())
            .setPageSize(read.getPageSize())
            .setPagingState(read.getPagingState());
    return DB.session()
        .executeAsync(twin)
        .thenAccept(
            page -> {
              long longRows =
                  StreamSupport.stream(page.currentPage().spliterator(), false)
                      .filter(row -> !row.getString(0).isEmpty())
                      .count();
              mostLongRows.accumulateAndGet(longRows, Math::max);
            });
  }

  /** The most long rows in one reply, since the last call. */
  long takeMostLongRows() {
    return mostLongRows.getAndSet(0);
  }

  private synchronized void count(int requests, long bytes) {
    open += requests;
    openBytes += bytes;
    mostOpen = Math.max(mostOpen, open);
    mostOpenBytes = Math.max(mostOpenBytes, openBytes);
  }

  long rowsReceived() {
    return rows.get();
  }

  synchronized int mostOpen() {
    return mostOpen;
  }

  synchronized long mostOpenBytes() {
    return mostOpenBytes;
  }

  /**
   * The reads of the tables whose names start so, since the last call, but for those of
   * corrections.
   */
  List<BoundStatement> takeReadsOf(String tables) {
    List<BoundStatement> reads =
        sent.stream()
            .filter(
                each -> Database.cqlOf(each).matches("SELECT .* FROM \\S+\\.\"?" + tables + ".*"))
            .filter(each -> !readsCorrections(each))
            .map(BoundStatement.class::cast)
            .toList();
    sent.clear();
    return reads;
  }

  /** The most rows that a node loads for a read. Unless it pages, each partition has the limit. */
  static long rowsAskedFor(BoundStatement read) {
    String cql = Database.cqlOf(read);
    if (!cql.contains("LIMIT ?")) {
      return ((List<?>) read.getObject(read.size() - 1)).size();
    }
    long limit = read.getInt(read.size() - 1);
    int page = read.getPageSize() > 0 ? read.getPageSize() : 5000;
    int partitions = cql.contains("shard IN ?") ? ((List<?>) read.getObject(1)).size() : 1;
    return limit > page ? page : limit * partitions;
  }

  /**
   * Whether it is one of the reads by which a reader renews a collection's corrections, every few
   * seconds.
   */
  static boolean readsCorrections(Statement<?> statement) {
    return statement instanceof BoundStatement bound
        && bound.getValues().stream()
            .anyMatch(
                value ->
                    value != null
                        && UTF_8.decode(value.duplicate()).toString().contains("$triplesink "));
  }
}
