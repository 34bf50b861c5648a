package io.triplesink.graph.change;

import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.Triple;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes to one keyspace. It is safe for any number of threads, and each call may be repeated. */
public interface ChangeWriter {
  /** How many writes to run at once, so that the server has work while one waits for its fence. */
  int CONCURRENT_WRITES = 3;

  /** Creates what a writer needs and the keyspace lacks. Every write does so by itself. */
  void prepare();

  /** Whether {@link #prepare} has nothing left to create. */
  boolean isPrepared();

  /** The tenant whose keyspace this is: the given one, unless another has claimed it before. */
  String claimFor(String tenant);

  /** Whether the sources of new triples are kept. During a migration, both layouts have to. */
  CompletableFuture<Boolean> holdsSources();

  /** The same for the properties of new claims. */
  CompletableFuture<Boolean> holdsProperties();

  /**
   * Whether a literal that RDF does not have, such as one tagged {@code en_US}, is kept as it is.
   */
  CompletableFuture<Boolean> holdsAnyLiteral();

  /**
   * Throws {@link IllegalArgumentException}, with the cause, if the keyspace refuses a change. Only
   * for a source or an unusual triple does it have to ask Cassandra.
   */
  void check(Change.Edit change);

  /**
   * The same for a change from a log that is too old to take its place in the order. The copies
   * that a migration or a restore made may have lost their stamps, so a removal, retraction or
   * deletion from before it would take newer triples too, unless it was applied before they were
   * copied.
   */
  void checkOrder(Change change, long stamp);

  Write newWrite();

  BulkWriter bulkWriter();

  /** Deletes all that a collection holds, telling {@code progress} of the rows that it covers. */
  void deleteNow(String collection, LongConsumer progress);

  /** Takes the claims of some erasures in one collection, and any older one that arrives later. */
  void erase(List<Erasure> erasures, LongConsumer progress);

  /**
   * Takes the claim with no source of each chosen triple. Unlike an erasure, it is not remembered.
   */
  void removeUnsourced(String collection, Predicate<Triple> chosen, LongConsumer progress);

  /** The triples of which an erasure would take a claim. */
  Stream<Triple> find(Erasure erasure);

  /** Passes on every claim of some triples. */
  void forEachClaim(String collection, List<Triple> triples, Consumer<Claim> action);

  Checkpoints checkpoints(String name, int partition);
}
