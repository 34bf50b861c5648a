package io.triplesink.graph.internal.engine.trustgraph;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.Inserts;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.IndexDeletion;
import io.triplesink.graph.internal.engine.SourcedEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Writes the tables of TrustGraph 2.x. A claim is led by its row in the manifest.
 *
 * <p>No tombstone covers the claims that an erasure's cells do not name: those of other sources,
 * and those that are spelled otherwise. So an erasure marks its triple, then reads the claims. A
 * writer writes such a claim, then reads the marks. Either the writer sees the mark, or the erasure
 * sees the claim.
 */
final class TrustGraphEngine extends SourcedEngine {

  private final Fences<StoredClaim> marks;

  TrustGraphEngine(Keyspace keyspace, TrustGraphLayout layout) {
    super(keyspace, layout);

    this.marks = Fences.digested(keyspace, TrustGraphEngine::markOf);
  }

  private static List<String> markOf(StoredClaim claim) {
    Triple triple = claim.triple();
    List<String> cells = List.of(claim.collection(), triple.s(), triple.p(), triple.o());
    return claim.hasSource()
        ? List.of(claim.collection(), claim.source(), Fences.digest(cells))
        : cells;
  }

  @Override
  public void check(StoredClaim claim) {
    layout.check(claim);
    if (Verbatim.of(claim).hasBlankCell()) {
      throw new IllegalArgumentException(
          "it has a term with no name or text, which would be a blank cell in " + layout);
    }
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    Map<StoredClaim, Long> erasures = Stamps.highest(changes.erasures(), layout::asRead);
    List<Mutation> marking = marks.setting("finished", erasures, Erasures.TRIPLE_SECONDS);
    marking.addAll(
        Fences.summaries(keyspace).finishing(Stamps.highest(erasures, StoredClaim::collection)));
    keyspace.send(marking);
    removeStored(erasures.keySet(), claim -> ChangeSet.erasedAt(erasures, claim));
    Inserts inserts = write(changes.inserts(), changes.taken());
    remove(overtaken(inserts));
    return inserts;
  }

  /** Those of some inserts, just written, that an erasure may have missed, with its stamp. */
  private Map<StoredClaim, Long> overtaken(Inserts inserts) {
    Inserts exposed =
        inserts.where((claim, stamp) -> claim.hasSource() || claim.spelling() != null);
    Map<StoredClaim, Long> older = Fences.below(keyspace, exposed, Fence::finished);
    List<StoredClaim> names = new ArrayList<>();
    older.keySet().stream()
        .map(layout::asRead)
        .forEach(read -> Collections.addAll(names, read, read.withoutSource()));
    Map<StoredClaim, Long> marked =
        Stamps.of(names, marks.read(names).andThen(Fence::finished)::apply);
    ToLongFunction<StoredClaim> erased = claim -> ChangeSet.erasedAt(marked, layout.asRead(claim));
    return Stamps.of(
        Stamps.where(older, (claim, at) -> at <= erased.applyAsLong(claim)).keySet(), erased);
  }

  /**
   * Lookups trust the manifest, so even a row that a failed writer leaves there later is hidden.
   */
  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {
    super.retract(stamps, gone);
    hideListings(stamps);
  }

  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    new IndexDeletion(keyspace, layout, stamp).deleteListedIn(this, collection, progress);
    keyspace.delete(layout.partitions(collection), stamp);
  }

  /** The claims of a triple do not lie together, so each triple's are looked up. */
  @Override
  public Reading read(String collection, TriplePattern pattern) {
    return new Reading(
        layout.plan(collection, pattern), rows -> withOthers(layout.matches(rows, pattern)));
  }

  private List<StoredClaim> withOthers(List<StoredClaim> firsts) {
    Map<StoredClaim, List<StoredClaim>> stored = stored(firsts, StoredClaim::withoutSource);
    List<StoredClaim> claims = new ArrayList<>();
    for (StoredClaim first : firsts) {
      stored.getOrDefault(layout.asRead(first.withoutSource()), List.of(first)).stream()
          .map(claim -> claim.with(first.triple()))
          .distinct()
          .forEach(claims::add);
    }
    return claims;
  }

  /** Of the spellings of a claim, one stands for all: that of its cells, or else the first. */
  @Override
  public List<StoredClaim> asserted(Table table, List<StoredClaim> listed) {
    Map<StoredClaim, List<StoredClaim>> spellings =
        stored(
            listed.stream().filter(claim -> claim.spelling() != null).toList(),
            StoredClaim::cellsOnly);
    return listed.stream()
        .filter(claim -> claim.spelling() == null || isChosen(claim, spellings))
        .toList();
  }

  private boolean isChosen(StoredClaim claim, Map<StoredClaim, List<StoredClaim>> spellings) {
    return spellings.getOrDefault(layout.asRead(claim), List.of()).stream()
        .min(Comparator.comparing(each -> each.spelling() != null))
        .map(chosen -> Objects.equals(chosen.spelling(), claim.spelling()))
        .orElse(true);
  }

  /** The stored claims of some triples, in their order, by what they have in common. */
  private Map<StoredClaim, List<StoredClaim>> stored(
      List<StoredClaim> triples, UnaryOperator<StoredClaim> group) {
    List<StoredClaim> stored = new ArrayList<>();
    forEachClaim(triples, page -> stored.addAll(page.keySet()));
    return stored.stream().collect(Collectors.groupingBy(group));
  }

  @Override
  protected List<Mutation> inserts(Inserts claims, Step step) {
    return mutations.inserts(claims, claim -> rows(claim, step));
  }

  @Override
  protected List<Mutation> removals(Map<StoredClaim, Long> claims, Step step) {
    return mutations.removals(claims, claim -> rows(claim, step));
  }

  private List<TableRow> rows(StoredClaim claim, Step step) {
    return layout.rows(claim, table -> table.isIndex() == (step == Step.FOLLOWING));
  }
}
