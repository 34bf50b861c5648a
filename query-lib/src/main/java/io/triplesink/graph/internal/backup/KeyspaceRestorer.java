package io.triplesink.graph.internal.backup;

import io.triplesink.graph.admin.Copy;
import io.triplesink.graph.admin.Mark;
import io.triplesink.graph.admin.Restorer;
import io.triplesink.graph.change.Keys;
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
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends an export's claims down the one write path. A keyspace notes which export it continues
 * until that is whole, so that a restore which was stopped is finished as it began.
 */
public final class KeyspaceRestorer implements Restorer {
  private static final String EXPORT = "export";

  private final Schema schema;
  private final Writer writer;
  private final Notes notes;
  private final boolean continues;

  /** Creates what the keyspace lacks. With no {@code export} to continue, the claims are new. */
  public KeyspaceRestorer(Schema schema, Reader reader, Writer writer, @Nullable String export) {
    this.schema = schema;
    this.writer = writer;
    this.notes = new Notes(schema.keyspace(), "restore");
    KeyspaceState state = schema.writable();
    boolean unused =
        reader.collections().isEmpty()
            && Stream.of(Bookkeeping.FENCES, Bookkeeping.SOURCE_FENCES, Bookkeeping.CHECKPOINTS)
                .noneMatch(table -> schema.holdsRows(state, table));
    if (export != null && unused) {
      notes.put(EXPORT, export);
    }
    this.continues = export != null && notes.get(EXPORT).equals(Optional.of(export));
  }

  @Override
  public boolean continuesHistory() {
    return continues;
  }

  @Override
  public void addMarks(List<Mark> marks) {
    new StoredMarks(schema).write(marks);
  }

  @Override
  public void addClaims(String collection, List<Copy> copies) {
    List<Layout> layouts = schema.writable().stage().inUse();
    long now = continues ? 0 : writer.clock().stamp(collection);
    ChangeSet changes = new ChangeSet();
    for (Copy copy : copies) {
      Spelling spelling = layouts.get(0).spelling(copy.spelling());
      StoredClaim claim = new StoredClaim(collection, copy.triple(), copy.source(), spelling);
      check(claim, layouts);
      changes.insert(claim, continues ? copy.stamp() : now);
    }
    writer.write(changes);
  }

  @Override
  public void finish(Set<String> collections) {
    if (continues) {
      // A change at the present has to win over a removal that was stamped ahead of the clock.
      Function<String, Fence> removed = Fences.summaries(schema.keyspace()).read(collections);
      writer
          .clock()
          .mark(
              Stamps.of(
                  collections,
                  name -> Math.max(removed.apply(name).raised(), removed.apply(name).finished())));
      notes.delete(EXPORT);
    }
  }

  private void check(StoredClaim claim, List<Layout> layouts) {
    try {
      if (claim.hasSource() || !Keys.fitsEveryLayout(claim.size(), claim.triple())) {
        schema.engines(layouts).forEach(engine -> Migrating.checkCopy(engine, claim));
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Printable.quoted(claim.triple()) + " cannot be stored: " + e.getMessage(), e);
    }
  }
}
