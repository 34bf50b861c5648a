package io.triplesink.graph.internal.write;

import static io.triplesink.graph.internal.api.change.ChangeSet.highest;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.api.change.ChangeSet;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.layout.Patterns;
import io.triplesink.graph.internal.layout.SourcedLayout;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.GraphListener;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes inserts and removals so that no index row is ever left without its manifest row.
 *
 * <p>An insert goes to the manifest, then reads the fence, then goes to the index tables. A deleter
 * raises the fence, then reads the manifest. So either the writer sees the fence, or the deleter
 * sees the row. A claim and the retraction of its source do the same. A removal goes the other way
 * round. Any write may be run again, or beside others.
 */
final class FencedWriter {
  private static final Logger LOG = LoggerFactory.getLogger(FencedWriter.class);

  private final Keyspace keyspace;
  private final Catalog catalog;
  private final SourceFences sources;
  private final PresentClock clock;
  private final WordIndex words;
  private final Mutations mutations;
  private final Sender sender;
  private final GraphListener listener;

  FencedWriter(Keyspace keyspace, PresentClock clock, WordIndex words, GraphListener listener) {
    this.keyspace = keyspace;
    this.catalog = new Catalog(keyspace, new Fences(keyspace));
    this.sources = new SourceFences(keyspace);
    this.clock = clock;
    this.words = words;
    this.mutations = new Mutations(keyspace);
    this.sender = new Sender(keyspace, listener);
    this.listener = listener;
  }

  /** Inserts into {@code targets} and removes from {@code all}. Returns how many changes stood. */
  int write(ChangeSet changes, List<Layout> targets, List<Layout> all) {
    Function<String, Catalog.Known> known = catalog.recent(collections(changes.inserts()));
    Map<TripleRow, Long> inserts =
        dropFenced(changes.inserts(), name -> known.apply(name).raised());
    inserts = dropRetracted(inserts, sources.retracted(inserts));
    erasers(all).forEach(eraser -> eraser.remove(changes.byCells()));
    removeNamedClaims(changes.erasures(), all);

    List<Mutation> first = mutations.inserts(inserts, targets, Step.LEADING, sender);
    first.addAll(listings(inserts, known));
    first.addAll(clock.marks(highest(changes.removals(), TripleRow::collection)));
    first.addAll(clock.marks(highest(changes.erasures(), TripleRow::collection)));
    first.addAll(removals(changes, all, Step.FOLLOWING));
    if (!covering(all).isEmpty()) {
      first.addAll(new SourceMarks(keyspace).erased(changes.erasures()));
    }
    sender.send(first);
    words.beforeUnlisting(changes.removals());

    inserts = dropFenced(inserts, catalog.raisedNow(collections(inserts)));
    Map<TripleRow, Long> retracted = sources.retracted(inserts);
    inserts = dropRetracted(inserts, retracted);

    List<Mutation> second = mutations.inserts(inserts, targets, Step.FOLLOWING, sender);
    second.addAll(removals(changes, all, Step.LEADING));
    // The retraction may have read its source's claims before these were listed, or may now miss
    // one that they repeat.
    second.addAll(mutations.removals(retracted, targets, Step.FOLLOWING));
    sender.send(second);
    if (!retracted.isEmpty()) {
      words.beforeUnlisting(retracted);
      sender.send(mutations.removals(retracted, targets, Step.LEADING));
    }
    for (Eraser eraser : erasers(targets)) {
      remove(eraser.overtaken(inserts), List.of(eraser.layout()));
    }
    words.afterWrite(inserts, targets, changes);
    return inserts.size() + changes.removals().size() + changes.erasures().size();
  }

  /** The same for one insert with no source, in a logged batch unless it is too large for one. */
  int writeAtomically(ChangeSet one, List<Layout> targets) {
    Set<String> collection = collections(one.inserts());
    List<Mutation> batch = mutations.inserts(one.inserts(), targets, Step.LEADING, sender);
    batch.addAll(mutations.inserts(one.inserts(), targets, Step.FOLLOWING, sender));
    batch.addAll(listings(one.inserts(), catalog.recent(collection)));
    if (!Planner.fitOneBatch(batch)) {
      return write(one, targets, targets);
    }
    sender.sendAtomically(List.of(batch));
    TripleRow row = one.inserts().keySet().iterator().next();
    long raised = catalog.raisedNow(collection).applyAsLong(row.collection());
    if (!dropFenced(one.inserts(), name -> raised).isEmpty()) {
      words.afterWrite(one.inserts(), targets, one);
      return 1;
    }
    sender.send(mutations.removals(Map.of(row, raised), targets, Step.FOLLOWING));
    return 0;
  }

  private List<Mutation> removals(ChangeSet changes, List<Layout> all, Step step) {
    List<Mutation> removals = mutations.removals(changes.removals(), all, step);
    removals.addAll(mutations.erasures(changes.erasures(), all, step));
    return removals;
  }

  /** Only a claim's own source can name its leading row, so the claims have to be read. */
  private void removeNamedClaims(Map<TripleRow, Long> erasures, List<Layout> all) {
    for (Layout layout : covering(all)) {
      keyspace.scan(
          Patterns.claimsOf(layout, erasures.keySet()),
          page -> {
            Map<TripleRow, Long> claims = new HashMap<>();
            for (TableRow row : page) {
              TripleRow claim = layout.decode(row);
              Long stamp = erasures.get(claim.withoutSource());
              if (claim.hasSource() && stamp != null && row.stamp() <= stamp) {
                claims.put(claim, stamp);
              }
            }
            remove(claims, all);
          });
    }
  }

  private static List<SourcedLayout> covering(List<Layout> layouts) {
    return SourcedLayout.among(layouts).stream().filter(Layout::coversClaims).toList();
  }

  private List<Eraser> erasers(List<Layout> layouts) {
    return layouts.stream().filter(layout -> !layout.coversClaims()).map(this::eraser).toList();
  }

  Eraser eraser(Layout layout) {
    return new Eraser(keyspace, layout, mutations, sender);
  }

  private void remove(Map<TripleRow, Long> claims, List<Layout> layouts) {
    if (!claims.isEmpty()) {
      sender.send(mutations.removals(claims, layouts, Step.FOLLOWING));
      sender.send(mutations.removals(claims, layouts, Step.LEADING));
    }
  }

  private Map<TripleRow, Long> dropRetracted(
      Map<TripleRow, Long> inserts, Map<TripleRow, Long> retracted) {
    return retracted.isEmpty()
        ? inserts
        : drop(inserts, insert -> retracted.containsKey(insert.getKey()), "a retraction in");
  }

  private Map<TripleRow, Long> dropFenced(
      Map<TripleRow, Long> inserts, ToLongFunction<String> raised) {
    return drop(
        inserts,
        insert -> insert.getValue() <= raised.applyAsLong(insert.getKey().collection()),
        "the deletion of");
  }

  private Map<TripleRow, Long> drop(
      Map<TripleRow, Long> inserts, Predicate<Map.Entry<TripleRow, Long>> fenced, String cause) {
    Map<String, Long> dropped =
        inserts.entrySet().stream()
            .filter(fenced)
            .collect(groupingBy(insert -> insert.getKey().collection(), Collectors.counting()));
    if (dropped.isEmpty()) {
      return inserts;
    }
    dropped.forEach(
        (collection, count) -> {
          listener.droppedAtFence(count.intValue());
          LOG.info(
              "Dropped {} inserts that are older than {} collection {} in keyspace {}",
              count,
              cause,
              Printable.quoted(collection),
              keyspace.name());
        });
    Map<TripleRow, Long> kept = new LinkedHashMap<>(inserts);
    kept.entrySet().removeIf(fenced);
    return kept;
  }

  private List<Mutation> listings(
      Map<TripleRow, Long> inserts, Function<String, Catalog.Known> known) {
    return highest(inserts, TripleRow::collection).entrySet().stream()
        .map(e -> catalog.listing(e.getKey(), known.apply(e.getKey()).created(), e.getValue()))
        .toList();
  }

  static Set<String> collections(Map<TripleRow, Long> rows) {
    return rows.keySet().stream().map(TripleRow::collection).collect(toSet());
  }
}
