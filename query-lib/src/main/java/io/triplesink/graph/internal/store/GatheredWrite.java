package io.triplesink.graph.internal.store;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Write;
import io.triplesink.graph.internal.claim.ChangeSet;
import java.util.HashMap;
import java.util.Map;

/** Gathers edits for the writer, and deletions for the remover. */
public final class GatheredWrite implements Write {
  private final Remover remover;
  private final ChangeSet edits = new ChangeSet();
  private final Map<String, Long> deletions = new HashMap<>();

  public GatheredWrite(Remover remover) {
    this.remover = remover;
  }

  @Override
  public Write add(Change change, long stamp) {
    if (change instanceof Change.Edit edit) {
      edits.add(edit, stamp);
    } else {
      deletions.merge(change.collection(), stamp, Math::max);
    }
    return this;
  }

  @Override
  public void send() {
    deletions.forEach((collection, stamp) -> remover.delete(collection, stamp, rows -> {}));
    remover.writer().write(edits);
  }
}
