package io.triplesink.graph.internal.write;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Patterns;
import io.triplesink.graph.internal.layout.SourcedLayout;
import io.triplesink.graph.internal.read.StoredClaims;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.schema.Migration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes the late changes of a migration. The new layout has neither the old one's tombstones nor,
 * perhaps, its stamps, so it would judge them wrongly. The old one judges them, and only what stood
 * there is passed on.
 */
record Mirror(Keyspace keyspace, FencedWriter fenced, Migration migration) {
  /** Format 1 has no start, so there any removal may be older than a row that was copied. */
  boolean isLate(ChangeSet changes) {
    return migration.isFormatOne()
        ? !changes.removals().isEmpty() || !changes.erasures().isEmpty()
        : Stream.of(changes.inserts(), changes.removals(), changes.erasures())
            .flatMap(stamps -> stamps.values().stream())
            .anyMatch(stamp -> stamp <= migration.lateUntil());
  }

  int write(ChangeSet changes, List<Layout> targets) {
    List<Layout> old = List.of(migration.from());
    List<Layout> fresh = List.of(migration.to());
    int written = fenced.write(changes, migration.isFormatOne() ? targets : old, old);

    Map<TripleRow, Long> inserts = migration.isFormatOne() ? Map.of() : changes.inserts();
    Set<TripleRow> changed = new HashSet<>(inserts.keySet());
    changed.addAll(changes.removals().keySet());
    changed.addAll(changes.erasures().keySet());
    StoredClaims stored = new StoredClaims(keyspace, migration.from());
    Set<TripleRow> held = new HashSet<>(stored.stamps(changed).keySet());
    boolean sourced = SourcedLayout.among(migration.layouts().both()).size() == 2;
    copySurvivors(changes.byCells(), fresh);
    ChangeSet outcome = new ChangeSet();
    pass(inserts, held::contains, outcome::insert);
    // A claim stands while any of its spellings does, and the new layout has one row for all.
    Function<TripleRow, List<TripleRow>> spellings = stored.spellingsOf(changed);
    changed.stream().filter(row -> !spellings.apply(row).isEmpty()).forEach(held::add);
    pass(changes.removals(), row -> !held.contains(row), outcome::remove);
    pass(changes.byCells(), row -> row.hasSource() && !held.contains(row), outcome::withdraw);
    pass(changes.erasures(), row -> sourced || !held.contains(row), outcome::withdraw);
    fenced.write(outcome, fresh, fresh);
    return written;
  }

  /** A claim that is newer than its erasure needs a copy that is too. */
  private void copySurvivors(Map<TripleRow, Long> erasures, List<Layout> fresh) {
    Copies copies = new Copies(keyspace, migration.from());

    keyspace.scan(
        Patterns.claimsOf(
            migration.from(), erasures.keySet().stream().map(TripleRow::withoutSource).toList()),
        page -> fenced.write(copies.into(migration.to(), page, claim -> 0), fresh, fresh));
  }

  private static void pass(
      Map<TripleRow, Long> changes, Predicate<TripleRow> stood, ObjLongConsumer<TripleRow> out) {
    changes.forEach(
        (row, stamp) -> {
          if (stood.test(row)) {
            out.accept(row, stamp);
          }
        });
  }
}
