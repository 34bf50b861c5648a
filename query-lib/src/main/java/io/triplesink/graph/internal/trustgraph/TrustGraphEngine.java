package io.triplesink.graph.internal.trustgraph;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.IndexDeletion;
import io.triplesink.graph.internal.engine.Reading;
import io.triplesink.graph.internal.engine.SourcedEngine;
import io.triplesink.graph.internal.fence.Erasures;
import io.triplesink.graph.internal.fence.Fence;
import io.triplesink.graph.internal.fence.Fences;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.internal.write.Mutation;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Writes the tables of TrustGraph 2.x. A claim is led by its row in the manifest.
 *
 * <p>No tombstone covers the claims that an erasure's cells do not name: those of other sources,
 * and those that are spelled otherwise. So an erasure marks its triple, then reads the claims. A
 * writer writes such a claim, then reads the marks. Either the writer sees the mark, or the erasure
 * sees the claim.
 */
final class TrustGraphEngine extends SourcedEngine {
  private final TrustGraphLayout layout;
  private final Fences<StoredClaim> marks;

  TrustGraphEngine(Keyspace keyspace, TrustGraphLayout layout) {
    super(keyspace);
    this.layout = layout;
    this.marks =
        Fences.digested(
            keyspace,
            claim -> {
              List<String> cells =
                  List.of(
                      claim.collection(),
                      claim.triple().s(),
                      claim.triple().p(),
                      claim.triple().o());
              return claim.hasSource()
                  ? List.of(claim.collection(), claim.source(), Fences.digest(cells))
                  : cells;
            });
  }

  @Override
  public TrustGraphLayout layout() {
    return layout;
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
    Map<StoredClaim, Long> erasures = ChangeSet.highest(changes.erasures(), layout::asRead);
    List<Mutation> marking = marks.setting("finished", erasures, Erasures.TRIPLE_SECONDS);
    marking.addAll(
        Fences.summaries(keyspace).finishing(ChangeSet.highest(erasures, StoredClaim::collection)));
    keyspace.send(marking);
    removeStored(erasures.keySet(), claim -> ChangeSet.erasedAt(erasures, claim));
    Map<StoredClaim, Long> inserts = write(changes.inserts(), changes.taken());
    remove(overtaken(inserts), gone -> {});
    return inserts;
  }

  /** Those of some inserts, just written, that an erasure may have missed, with its stamp. */
  private Map<StoredClaim, Long> overtaken(Map<StoredClaim, Long> inserts) {
    Map<StoredClaim, Long> exposed = new HashMap<>(inserts);
    exposed.keySet().removeIf(claim -> !claim.hasSource() && claim.spelling() == null);
    Function<String, Fence> highest =
        Fences.summaries(keyspace).read(StoredClaim.collections(exposed.keySet()));
    exposed
        .entrySet()
        .removeIf(e -> e.getValue() > highest.apply(e.getKey().collection()).finished());
    Function<StoredClaim, Stream<StoredClaim>> names =
        claim -> Stream.of(layout.asRead(claim), layout.asRead(claim).withoutSource());
    Function<StoredClaim, Fence> marked =
        marks.read(exposed.keySet().stream().flatMap(names).toList());
    Map<StoredClaim, Long> overtaken = new HashMap<>();
    exposed.forEach(
        (claim, stamp) ->
            names
                .apply(claim)
                .map(name -> marked.apply(name).finished())
                .filter(erased -> stamp <= erased)
                .forEach(erased -> overtaken.merge(claim, erased, Math::max)));
    return overtaken;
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
    new IndexDeletion(keyspace, layout, stamp).deleteListedIn(layout, collection, progress);
    keyspace.send(mutations.deletions(layout.partitions(collection), stamp));
  }

  /** The claims of a triple do not lie together, so each triple's are looked up. */
  @Override
  public Reading<StoredClaim> read(String collection, TriplePattern pattern) {
    return new Reading<>(
        layout.plan(collection, pattern),
        rows -> {
          List<StoredClaim> firsts = layout.matches(rows, pattern);
          Map<StoredClaim, List<StoredClaim>> stored = stored(firsts, StoredClaim::withoutSource);
          return firsts.stream()
              .flatMap(
                  first ->
                      stored
                          .getOrDefault(layout.asRead(first.withoutSource()), List.of(first))
                          .stream()
                          .map(claim -> claim.with(first.triple()))
                          .distinct())
              .toList();
        });
  }

  /** Of the spellings of a claim, one stands for all: that of its cells, or else the first. */
  @Override
  public List<StoredClaim> asserted(Table table, List<StoredClaim> listed) {
    Map<StoredClaim, List<StoredClaim>> spellings =
        stored(
            listed.stream().filter(claim -> claim.spelling() != null).toList(),
            StoredClaim::cellsOnly);
    return listed.stream()
        .filter(
            claim ->
                claim.spelling() == null
                    || spellings.getOrDefault(layout.asRead(claim), List.of()).stream()
                        .min(Comparator.comparing(each -> each.spelling() != null))
                        .filter(chosen -> !Objects.equals(chosen.spelling(), claim.spelling()))
                        .isEmpty())
        .toList();
  }

  /** The stored claims of some triples, in their order, by what they have in common. */
  private Map<StoredClaim, List<StoredClaim>> stored(
      List<StoredClaim> triples, UnaryOperator<StoredClaim> group) {
    Map<StoredClaim, List<StoredClaim>> stored = new HashMap<>();
    forEachClaim(
        triples,
        page ->
            page.keySet()
                .forEach(
                    claim ->
                        stored
                            .computeIfAbsent(group.apply(claim), first -> new ArrayList<>())
                            .add(claim)));
    return stored;
  }

  @Override
  protected List<Mutation> inserts(Map<StoredClaim, Long> claims, Step step) {
    return mutations.inserts(claims, claim -> rows(claim, step));
  }

  @Override
  protected List<Mutation> removals(Map<StoredClaim, Long> claims, Step step) {
    return mutations.removals(claims, claim -> rows(claim, step));
  }

  private List<TableRow> rows(StoredClaim claim, Step step) {
    return layout.rows(claim).stream()
        .filter(row -> row.table().isIndex() == (step == Step.FOLLOWING))
        .toList();
  }
}
