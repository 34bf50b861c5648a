package io.triplesink.graph.internal.migrating;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.IndexDeletion;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/**
 * Keeps two engines current: first the old one, which judges, and then the new one.
 *
 * <p>The new one has none of the old one's tombstones, and its copies may have lower stamps than
 * their originals. So a <em>late</em> insert is passed on only if it stood in the old one. And
 * before anything is taken from the new one, what the old one has kept of it is copied again, above
 * that.
 *
 * @param lateUntil the highest stamp that the old one may have held when the migration began
 * @param inserting those of the two that get inserts
 */
public record Migrating(
    Keyspace keyspace,
    TableEngine old,
    TableEngine fresh,
    long lateUntil,
    List<TableEngine> inserting)
    implements Engine {
  /**
   * Throws {@link IllegalArgumentException} for a claim that an engine would not give back exactly.
   */
  private static void checkCopy(TableEngine to, StoredClaim claim) {
    to.check(claim);
    Triple read = to.layout().asRead(claim).triple();
    if (!read.equals(claim.triple())) {
      throw new IllegalArgumentException(
          "in %s it would read as %s".formatted(to.layout(), Printable.quoted(read)));
    }
  }

  /** The same for a claim that is stored, with the ways on. */
  public static void requireCopy(TableEngine to, StoredClaim claim) {
    try {
      checkCopy(to, claim);
    } catch (IllegalArgumentException e) {
      throw new GraphException(
          "%s in collection %s cannot be copied: %s. %s, and run this again."
              .formatted(
                  Printable.quoted(claim.triple()),
                  Printable.quoted(claim.collection()),
                  e.getMessage(),
                  to.layout().canName(claim)
                      ? "Abandon the migration, or remove it (with triplesink delete, or from an early release's table by hand)"
                      : "Retract that source"),
          e,
          false);
    }
  }

  private static boolean canCopy(TableEngine to, StoredClaim claim) {
    try {
      checkCopy(to, claim);
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  @Override
  public void check(StoredClaim claim) {
    old.check(claim);
    checkCopy(fresh, old.layout().asRead(claim));
  }

  @Override
  public Map<StoredClaim, Long> apply(ChangeSet changes) {
    boolean judged = inserting.contains(old);
    Map<StoredClaim, Long> stood =
        old.apply(
            new ChangeSet(
                judged ? changes.inserts() : Map.of(),
                named(old, changes.removals()),
                named(old, changes.erasures()),
                Map.of()));
    Map<StoredClaim, Long> inserts = new LinkedHashMap<>(judged ? stood : changes.inserts());
    if (judged) {
      Set<StoredClaim> late =
          inserts.keySet().stream()
              .filter(claim -> inserts.get(claim) <= lateUntil)
              .collect(toSet());
      late.removeAll(old.stamps(late).keySet());
      inserts.keySet().removeAll(late);
    }
    Map<StoredClaim, Long> erasures = ChangeSet.highest(changes.erasures(), old.layout()::asRead);
    old.forEachClaim(
        erasures.keySet(),
        claims -> {
          claims.keySet().removeIf(claim -> ChangeSet.erasedAt(erasures, claim) == 0);
          copy(claims, claim -> ChangeSet.erasedAt(erasures, claim));
        });
    fresh.apply(
        new ChangeSet(
            inserting.contains(fresh) ? forFresh(inserts) : Map.of(),
            takenFromFresh(changes.removals()),
            takenFromFresh(changes.erasures()),
            Map.of()));
    return inserts;
  }

  @Override
  public boolean insertAtomically(StoredClaim claim, long stamp) {
    return stamp > lateUntil
        && old.layout().asRead(claim).equals(claim)
        && TableEngine.insertAtomically(inserting, claim, stamp);
  }

  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {
    old.retract(stamps, gone);
    if (old.layout() instanceof SourcedLayout listing) {
      keyspace.scan(
          stamps.keySet().stream()
              .filter(source -> stamps.get(source) <= lateUntil)
              .map(source -> listing.bySource(source, TriplePattern.ANY)),
          page ->
              copy(
                  old.stamps(listing.decode(page).keySet()),
                  claim -> requireNonNull(stamps.get(claim.sourceName()))));
    }
    fresh.retract(stamps, gone);
  }

  /** A deletion takes whole partitions, so here the survivors can only be copied afterwards. */
  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    if (!fresh.layout().tables(Table.Role.INDEX).isEmpty()) {
      // TrustGraph's own migration fills the new indexes from the old table, and not the manifest.
      new IndexDeletion(keyspace, fresh.layout(), stamp)
          .deleteListedIn(old.layout(), collection, rows -> progress.accept(0));
    }
    old.delete(collection, stamp, progress);
    fresh.delete(collection, stamp, progress);
    keyspace
        .scan(old.layout().claims(collection, TriplePattern.ANY))
        .forEachPage(
            page -> {
              copy(old.layout().decode(page), claim -> stamp);
              progress.accept(0);
            });
  }

  private void copy(Map<StoredClaim, Long> survivors, ToLongFunction<StoredClaim> survived) {
    Map<StoredClaim, Long> copies = new Copies(keyspace, old).of(survivors, survived);
    copies.keySet().removeIf(claim -> !canCopy(fresh, claim));
    fresh.apply(ChangeSet.inserting(copies));
  }

  /**
   * The new engine gets a claim as the old one gives it back, which is how a backfill copies it.
   */
  private Map<StoredClaim, Long> forFresh(Map<StoredClaim, Long> claims) {
    return ChangeSet.highest(
        claims,
        claim -> {
          StoredClaim read = old.layout().asRead(claim);
          return read.triple().equals(claim.triple()) ? claim : read;
        });
  }

  /**
   * Release 0.2.0 gave the new engine a claim's own cells, and some that it alters. So a removal
   * goes by those too, unless they stand for another triple there.
   */
  private Map<StoredClaim, Long> takenFromFresh(Map<StoredClaim, Long> claims) {
    Map<StoredClaim, Long> taken = named(fresh, claims);
    forFresh(taken).forEach((claim, stamp) -> taken.merge(claim, stamp, Math::max));
    Map<StoredClaim, StoredClaim> altered =
        taken.keySet().stream()
            .filter(claim -> !fresh.layout().asRead(claim).equals(claim.cellsOnly()))
            .collect(toMap(claim -> claim, fresh.layout()::asRead));
    old.forEachClaim(
        altered.values(),
        held ->
            held.keySet()
                .forEach(
                    other ->
                        taken
                            .keySet()
                            .removeIf(
                                claim ->
                                    altered.containsKey(claim)
                                        && altered
                                            .get(claim)
                                            .withoutSource()
                                            .equals(other.withoutSource()))));
    return taken;
  }

  private static Map<StoredClaim, Long> named(TableEngine engine, Map<StoredClaim, Long> claims) {
    Map<StoredClaim, Long> named = new HashMap<>(claims);
    named.keySet().removeIf(claim -> !engine.layout().canName(claim));
    return named;
  }
}
