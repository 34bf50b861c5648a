package io.triplesink.graph.internal.store;

import io.triplesink.graph.change.Erasure;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.fence.Heartbeat;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes collections, and finishes the deletions and retractions that were interrupted. */
public record Remover(Schema schema, Engines engines, Writer writer) {
  private static final Logger LOG = LoggerFactory.getLogger(Remover.class);

  /** Deletes all that a collection holds, and finishes any deletion with a later stamp. */
  public void deleteNow(String collection, LongConsumer progress) {
    long highest = writer.clock().highest(Set.of(collection)).getOrDefault(collection, 0L);
    long stamp = Math.max(WallClock.stamp(), fences().of(collection).raised());
    delete(collection, stamp, progress);
    if (highest > stamp) {
      removeAhead(collection, highest, progress);
    }
  }

  /** Raises a collection's fence, deletes what it held at that stamp, and marks that finished. */
  public void delete(String collection, long stamp, LongConsumer progress) {
    Keyspace keyspace = schema.keyspace();
    engines.writable();
    String what = "collection " + Printable.quoted(collection) + " in keyspace " + keyspace.name();
    if (schema.current().manifestMissing()) {
      throw new GraphException(
          what
              + " was not deleted: the keyspace has triples that are not in its manifest, so a deletion would miss them. First run: triplesink migrate backfill");
    }
    if (fences().of(collection).finished() >= stamp) {
      return;
    }
    keyspace.listener().deletionStarted();
    try {
      keyspace.send(fences().raising(Map.of(collection, stamp)));
      AtomicLong found = new AtomicLong();
      Heartbeat heartbeat = new Heartbeat(keyspace);
      LongConsumer told =
          rows -> {
            heartbeat.beat(Set.of(collection));
            if (found.getAndAdd(rows) == 0 && rows > 0) {
              LOG.info("Deleting {}", what);
            }
          };
      sweep(collection, stamp, progress.andThen(told));
      keyspace.send(fences().finishing(Map.of(collection, stamp)));
      LOG.info(found.get() > 0 ? "Deleted {}" : "There were no triples to take from {}", what);
    } finally {
      keyspace.listener().deletionEnded();
    }
  }

  /** Takes all that is at or before a stamp, to which the fence must have been raised. */
  public void sweep(String collection, long stamp, LongConsumer progress) {
    engines.run(state -> engines.removing(state).delete(collection, stamp, progress));
    unlist(collection, stamp);
  }

  /** What removes the triples that a lookup gives for an erasure. */
  public MatchRemover ofMatches(Function<Erasure, Stream<Triple>> find) {
    return new MatchRemover(schema, engines, writer, find);
  }

  /** Finishes the unfinished deletions of the chosen collections. */
  public void finishDeletions(Predicate<String> chosen) {
    Map<String, Long> unfinished = engines.writable().unfinishedDeletions(schema.keyspace());
    unfinished.keySet().removeIf(chosen.negate());
    unfinished.forEach((collection, stamp) -> delete(collection, stamp, rows -> {}));
  }

  /** The same, and the retractions in them. */
  public void finishUnfinished(Predicate<String> chosen) {
    finishDeletions(chosen);
    Map<SourceName, Long> retractions = engines.writable().unfinishedRetractions(schema.keyspace());
    retractions.keySet().removeIf(source -> !chosen.test(source.collection()));
    writer.retract(retractions);
  }

  /**
   * Removes, one by one, the triples that are stamped ahead of the clock. A fence raised that far
   * would drop every insert from a producer whose clock is right, until that time.
   */
  private void removeAhead(String collection, long stamp, LongConsumer progress) {
    for (TableEngine engine : schema.engines(schema.current().stage().inUse())) {
      for (Map<StoredClaim, Long> page : engine.pages(collection)) {
        ChangeSet erasures = new ChangeSet();
        page.keySet().forEach(claim -> erasures.erase(claim, stamp));
        writer.write(erasures);
        progress.accept(page.size());
      }
    }
    writer.clock().mark(Map.of(collection, stamp));
    unlist(collection, stamp);
  }

  private void unlist(String collection, long stamp) {
    Partition listing = new Partition(Bookkeeping.METADATA, List.of(collection));
    schema.keyspace().delete(List.of(listing), stamp);
  }

  private Fences<String> fences() {
    return Fences.ofCollections(schema.keyspace());
  }
}
