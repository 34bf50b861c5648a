package io.triplesink.graph.internal.backup;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.admin.Copy;
import io.triplesink.graph.admin.Mark;
import io.triplesink.graph.admin.Restorer;
import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Tasks;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Spelling;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.migrating.Migrating;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.store.Writer;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Notes;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends an export's claims down the one write path. A keyspace notes which export it continues
 * until that is whole, so that a restore which was stopped is finished as it began.
 */
public final class KeyspaceRestorer implements Restorer {
  private static final String EXPORT = "export";
  private static final String WAYS_ON =
      "Restore into a new keyspace, or add --merge to write the claims there as new changes";

  private final Schema schema;
  private final Writer writer;
  private final Notes notes;
  private final boolean continues;
  private final int mostClaims;
  private final int mostBytes;
  private final Tasks running = new Tasks(ChangeWriter.CONCURRENT_WRITES);
  private final Batcher<Mark> marks;
  private final List<Layout> layouts;
  private final Map<String, Long> deletedAt = new HashMap<>();

  /** For each collection so far, the stamp of its claims, or 0 if they keep their own. */
  private final Map<String, Long> stamps = new HashMap<>();

  private ChangeSet gathered = new ChangeSet();
  private long bytes;

  /** With no {@code export} to continue, the claims are new changes. */
  public KeyspaceRestorer(Schema schema, Reader reader, Writer writer, @Nullable String export) {
    this.schema = schema;
    this.writer = writer;
    this.notes = new Notes(schema.keyspace(), "restore");
    this.continues = export != null;
    this.mostClaims = schema.settings().get(StoreSettings.BATCH_SIZE);
    this.mostBytes = schema.settings().get(StoreSettings.BATCH_BYTES);
    this.marks = new Batcher<>(mostClaims, Long.MAX_VALUE, new StoredMarks(schema)::write);
    KeyspaceState state = schema.writable();
    this.layouts = state.stage().inUse();
    if (export != null && !notes.get(EXPORT).equals(Optional.of(export))) {
      if (!reader.collections().isEmpty()
          || Stream.of(Bookkeeping.FENCES, Bookkeeping.SOURCE_FENCES, Bookkeeping.CHECKPOINTS)
              .anyMatch(table -> schema.holdsRows(state, table))) {
        throw refusal(
            "nothing was restored, because keyspace %s has been written to. %s",
            schema.name(), WAYS_ON);
      }
      notes.put(EXPORT, export);
    }
  }

  @Override
  public void add(Mark mark) {
    marks.add(mark, 1, 0);
    if (mark.kind() == Mark.Kind.DELETION) {
      deletedAt.put(mark.key(), mark.numbers().get(0));
    }
  }

  @Override
  public void add(String collection, Copy copy) {
    marks.flush();

    Spelling spelling = layouts.get(0).spelling(copy.spelling());
    StoredClaim claim =
        new StoredClaim(
            collection,
            copy.triple(),
            copy.source(),
            spelling,
            StoredClaim.text(copy.properties()));
    check(claim);
    long stamp = stamps.computeIfAbsent(collection, this::stampFor);
    gathered.insert(claim, continues ? copy.stamp() : stamp);
    bytes += claim.size();
    if (gathered.inserts().size() >= mostClaims || bytes >= mostBytes) {
      send();
    }
  }

  @Override
  public void flush() {
    marks.flush();
    send();
    running.awaitAll();
  }

  @Override
  public void finish() {
    if (continues) {
      // A change at the present has to win over a removal that was stamped ahead of the clock.
      Function<String, Fence> removed = Fences.summaries(schema.keyspace()).read(stamps.keySet());
      writer
          .clock()
          .mark(
              Stamps.of(
                  stamps.keySet(),
                  name -> Math.max(removed.apply(name).raised(), removed.apply(name).finished())));
      notes.delete(EXPORT);
    }
  }

  @Override
  public void close() {
    running.close();
  }

  private void send() {
    ChangeSet full = gathered;
    gathered = new ChangeSet();
    bytes = 0;
    running.start(() -> writer.write(full));
  }

  private long stampFor(String collection) {
    if (!continues) {
      return writer.clock().stamp(collection);
    }
    if (Fences.ofCollections(schema.keyspace()).of(collection).raised()
        > deletedAt.getOrDefault(collection, 0L)) {
      throw refusal(
          "collection %s was deleted after its restore began. %s",
          Printable.quoted(collection), WAYS_ON);
    }
    return 0;
  }

  private void check(StoredClaim claim) {
    try {
      if (claim.hasSource()
          || claim.hasProperties()
          || !Keys.fitsEveryLayout(claim.size(), claim.triple())) {
        schema.engines(layouts).forEach(engine -> Migrating.checkCopy(engine, claim));
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Printable.quoted(claim.triple()) + " cannot be stored: " + e.getMessage(), e);
    }
  }
}
