package io.triplesink.graph.internal.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.Mutations;
import io.triplesink.graph.internal.toolkit.Planner;
import io.triplesink.graph.internal.toolkit.fence.Catalog;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** An engine that owns the tables of one layout. It brings its protocol, and gets the rest here. */
public abstract class TableEngine implements Engine {
  /** How to read some claims: a plan, and what a page of its rows comes to. */
  public record Reading(Plan plan, Function<List<TableRow>, List<StoredClaim>> decode) {}

  protected final Keyspace keyspace;
  protected final Layout layout;
  protected final Mutations mutations;
  protected final Catalog catalog;

  protected TableEngine(Keyspace keyspace, Layout layout) {
    this.keyspace = keyspace;
    this.layout = layout;
    this.mutations = keyspace.mutations();
    this.catalog = new Catalog(keyspace);
  }

  /**
   * {@link #insertAtomically} for several engines, in one logged batch unless that is too large.
   */
  public static boolean insertAtomically(List<TableEngine> engines, StoredClaim claim, long stamp) {
    Keyspace keyspace = engines.get(0).keyspace;
    List<Mutation> batch = engines.get(0).catalog.listings(Map.of(claim.collection(), stamp));
    engines.forEach(engine -> batch.addAll(engine.insertion(claim, stamp)));
    if (!Planner.fitOneBatch(batch)) {
      return false;
    }
    keyspace.sender().sendAtomically(List.of(batch));
    // A deletion that has since begun may have read the manifest too early to meet these rows.
    long raised = Fences.ofCollections(keyspace).of(claim.collection()).raised();
    if (stamp <= raised) {
      keyspace
          .sender()
          .sendAtomically(engines.stream().map(engine -> engine.removal(claim, raised)).toList());
    }
    return stamp > raised;
  }

  public Layout layout() {
    return layout;
  }

  @Override
  public void check(StoredClaim claim) {
    layout.check(claim);
  }

  @Override
  public boolean insertAtomically(StoredClaim claim, long stamp) {
    return insertAtomically(List.of(this), claim, stamp);
  }

  /** One that keeps no sources has nothing to take back. */
  @Override
  public void retract(Map<SourceName, Long> stamps, Consumer<Map<StoredClaim, Long>> gone) {}

  /** The claims of a pattern's matches. Those of one triple come together. */
  public Reading read(String collection, TriplePattern pattern) {
    return new Reading(layout.claims(collection, pattern), rows -> layout.matches(rows, pattern));
  }

  /** All of a collection's claims, in pages, with stamps as {@link #stamps} has them. */
  public Iterable<Map<StoredClaim, Long>> pages(String collection) {
    Iterable<List<TableRow>> rows = keyspace.pages(layout.claims(collection, TriplePattern.ANY));
    return () -> StreamSupport.stream(rows.spliterator(), false).map(layout::decode).iterator();
  }

  /** A pattern's first matches, in one try. There are fewer once some room is spent. */
  public CompletableFuture<List<Triple>> first(
      String collection, TriplePattern pattern, int limit, Room room) {
    if (!layout.mayMatch(collection, pattern)) {
      return completedFuture(List.of());
    }
    Plan plan = layout.plan(collection, pattern);
    return keyspace
        .lookUp(plan, plan.exact() ? limit : Integer.MAX_VALUE, null)
        .take(limit, room, layout.matching(plan, pattern))
        .thenApply(rows -> StoredClaim.triples(layout.matches(rows, pattern)));
  }

  /**
   * Of the claims of one source that some rows of a table give, those that it asserts, each once.
   */
  public List<StoredClaim> asserted(Table table, List<StoredClaim> listed) {
    return listed;
  }

  /**
   * Those of some claims that a table holds, each with the properties that it has there, and with
   * its stamp, or 0 if it keeps none.
   */
  public Map<StoredClaim, Long> stamps(Table table, Collection<StoredClaim> claims) {
    Map<StoredClaim, TableRow> rows = rowsIn(table, claims);
    Function<TableRow, @Nullable TableRow> stored = find(table, rows.values());
    Map<StoredClaim, Long> found = new LinkedHashMap<>();
    rows.forEach(
        (claim, row) -> {
          TableRow held = stored.apply(row);
          if (held != null) {
            found.put(claim.withProperties(layout.propertiesOf(held)), held.stamp());
          }
        });
    return found;
  }

  /** Each of some rows as a lookup would find it, or null if it is not there. */
  protected Function<TableRow, @Nullable TableRow> find(Table table, Collection<TableRow> rows) {
    return new KeyLookup(keyspace, table).find(rows);
  }

  /** The same for the table that lists all of a collection. */
  public Map<StoredClaim, Long> stamps(Collection<StoredClaim> claims) {
    return claims.isEmpty() ? Map.of() : stamps(layout.listing(), claims);
  }

  /**
   * Passes on, in pages, what any source claims of some triples, with stamps as {@link #stamps} has
   * them.
   */
  public void forEachClaim(
      Collection<StoredClaim> triples, Consumer<Map<StoredClaim, Long>> action) {

    Set<StoredClaim> sought =
        triples.stream()
            .map(claim -> layout.asRead(claim.withoutSource()))
            .filter(layout::holds)
            .collect(toSet());
    BiPredicate<StoredClaim, Long> isSought = (claim, at) -> sought.contains(claim.withoutSource());
    keyspace.scan(
        sought.stream().map(one -> layout.claims(one.collection(), Patterns.exactly(one.triple()))),
        page -> action.accept(Stamps.where(layout.decode(page), isSought)));
  }

  /**
   * Removes stored claims of some triples, each from all its tables or none: run again, a removal
   * by lookup could not find the rest of a claim that it had taken a part of.
   *
   * @param removedAt the stamp for each claim, or 0 to leave it
   */
  public void removeStored(Collection<StoredClaim> triples, ToLongFunction<StoredClaim> removedAt) {
    forEachClaim(
        triples,
        page -> {
          List<List<Mutation>> removals = new ArrayList<>();
          Stamps.of(page.keySet(), removedAt)
              .forEach((claim, at) -> removals.add(removal(claim, at)));
          keyspace.sender().sendAtomically(removals);
        });
  }

  /** The statements that insert one claim. */
  protected List<Mutation> insertion(StoredClaim claim, long stamp) {
    return mutations.inserts(Map.of(claim, stamp), layout::rows);
  }

  /** Those that remove it, in the order to keep if they are too large for one batch. */
  protected List<Mutation> removal(StoredClaim claim, long stamp) {
    List<Mutation> removal = mutations.removals(Map.of(claim, stamp), layout::rows);
    Collections.reverse(removal);
    return removal;
  }

  /** The row of each claim that a table takes. */
  protected Map<StoredClaim, TableRow> rowsIn(Table table, Collection<StoredClaim> claims) {
    Map<StoredClaim, TableRow> rows = new LinkedHashMap<>();
    for (StoredClaim claim : claims.stream().filter(layout::canName).toList()) {
      layout.rows(claim, table::equals).forEach(row -> rows.put(claim, row));
    }
    return rows;
  }
}
