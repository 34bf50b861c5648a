package io.triplesink.graph.internal.engine.migrating;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Engine;
import io.triplesink.graph.internal.engine.IndexDeletion;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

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
  public static void checkCopy(TableEngine to, StoredClaim claim) {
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
      String what =
          Printable.quoted(claim.triple())
              + " in collection "
              + Printable.quoted(claim.collection());
      String fix =
          "Abandon the migration, or remove it (with triplesink delete, or from an early release's table by hand)";
      if (!to.layout().canName(claim)) {
        fix = "Retract that source";
      } else if (claim.hasProperties() && !to.layout().holdsProperties()) {
        fix = "Abandon the migration, or send that claim again with no properties";
      }
      throw refusal("%s cannot be copied: %s. %s, and run this again.", what, e.getMessage(), fix);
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
        apply(old, changes.inserts(), changes, taken -> named(old, taken));
    Map<StoredClaim, Long> inserts = judged ? withoutLateLosers(stood) : changes.inserts();

    Map<StoredClaim, Long> erasures = Stamps.highest(changes.erasures(), old.layout()::asRead);
    ToLongFunction<StoredClaim> erased = claim -> ChangeSet.erasedAt(erasures, claim);
    old.forEachClaim(
        erasures.keySet(),
        kept -> copy(Stamps.where(kept, (claim, at) -> erased.applyAsLong(claim) > 0), erased));
    apply(fresh, forFresh(inserts), changes, this::takenFromFresh);
    return inserts;
  }

  private Map<StoredClaim, Long> apply(
      TableEngine side,
      Map<StoredClaim, Long> inserts,
      ChangeSet changes,
      UnaryOperator<Map<StoredClaim, Long>> taken) {
    Map<StoredClaim, Long> own = inserting.contains(side) ? inserts : Map.of();
    return side.apply(
        new ChangeSet(own, taken.apply(changes.removals()), taken.apply(changes.erasures())));
  }

  private Map<StoredClaim, Long> withoutLateLosers(Map<StoredClaim, Long> inserts) {
    Map<StoredClaim, Long> held =
        old.stamps(Stamps.where(inserts, (claim, at) -> at <= lateUntil).keySet());
    return Stamps.where(inserts, (claim, at) -> at > lateUntil || held.containsKey(claim));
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
      Set<SourceName> late = Stamps.where(stamps, (source, at) -> at <= lateUntil).keySet();
      ToLongFunction<StoredClaim> at = claim -> requireNonNull(stamps.get(claim.sourceName()));
      keyspace.scan(
          late.stream().map(source -> listing.bySource(source, TriplePattern.ANY)),
          page -> copy(old.stamps(listing.decode(page).keySet()), at));
    }
    fresh.retract(stamps, gone);
  }

  /** A deletion takes whole partitions, so here the survivors can only be copied afterwards. */
  @Override
  public void delete(String collection, long stamp, LongConsumer progress) {
    if (fresh.layout().tables().stream().anyMatch(Table::isIndex)) {
      // TrustGraph's own migration fills the new indexes from the old table, and not the manifest.
      new IndexDeletion(keyspace, fresh.layout(), stamp)
          .deleteListedIn(old, collection, rows -> progress.accept(0));
    }
    old.delete(collection, stamp, progress);
    fresh.delete(collection, stamp, progress);
    for (Map<StoredClaim, Long> page : old.pages(collection)) {
      copy(page, claim -> stamp);
      progress.accept(0);
    }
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
    return Stamps.highest(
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
    Map<StoredClaim, Long> taken =
        Stamps.both(named(fresh, claims), forFresh(named(fresh, claims)));
    Map<StoredClaim, StoredClaim> altered = new HashMap<>();
    taken.keySet().stream()
        .filter(claim -> !fresh.layout().readsAsGiven(claim))
        .forEach(claim -> altered.put(claim, fresh.layout().asRead(claim).withoutSource()));
    Set<StoredClaim> others = new HashSet<>();
    old.forEachClaim(
        altered.values(), held -> held.keySet().forEach(each -> others.add(each.withoutSource())));
    return Stamps.where(taken, (claim, at) -> !others.contains(altered.get(claim)));
  }

  private static Map<StoredClaim, Long> named(TableEngine engine, Map<StoredClaim, Long> claims) {
    return Stamps.where(claims, (claim, at) -> engine.layout().canName(claim));
  }
}
