package io.triplesink.graph.internal.backup;

import static java.util.stream.Collectors.joining;

import io.triplesink.graph.admin.Copy;
import io.triplesink.graph.admin.Exporter;
import io.triplesink.graph.admin.Mark;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.ClaimSum;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.migrating.Copies;
import io.triplesink.graph.internal.engine.sharded.ShardedLayout;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.fence.Erasures;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a layout's claims as a backfill does, and stamps them as it would its copies. */
public final class LayoutExporter implements Exporter {
  /** Parts are read side by side, and larger pages of each would outlive a garbage collection. */
  private static final int SLICE_ROWS = 1000;

  /** A lone part has the memory to itself, and waits for a fence once in each slice. */
  private static final int LONE_SLICE_ROWS = 5000;

  private static final HexFormat HEX = HexFormat.of();

  private final Schema schema;
  private final Keyspace keyspace;
  private final Reader reader;
  private final Layout layout;
  private final TableEngine engine;

  public LayoutExporter(Schema schema, Reader reader) {
    this.schema = schema;
    this.keyspace = schema.keyspace();
    this.reader = reader;
    this.layout = reader.layout();
    this.engine = schema.engine(layout);
  }

  @Override
  public Shape shape() {
    boolean indexed = schema.current().migration().has(Fact.SEARCH);
    String query = "SELECT id FROM system_schema.tables WHERE keyspace_name = ? AND table_name = ?";
    String table =
        keyspace
            .cql()
            .all(keyspace.cql().statement(query, keyspace.name(), layout.listing().name()))
            .stream()
            .map(row -> String.valueOf(row.getUuid(0)))
            .collect(joining());
    return layout instanceof ShardedLayout sharded
        ? new Shape(LayoutKind.SHARDED.word(), sharded.shards(), indexed, table)
        : new Shape(layout.name(), 0, indexed, table);
  }

  @Override
  public int parts(String collection) {
    return plans(collection).size();
  }

  @Override
  public void read(String collection, int part, @Nullable String from, Consumer<Slice> action) {
    List<Plan> plans = plans(collection);
    Plan plan = plans.get(part);
    KeyspaceState state = Futures.await(schema.recent());
    // The fence first: a row that is read after a deletion has finished is newer than it.
    long deleted =
        state.has(Bookkeeping.FENCES)
            ? Fences.ofCollections(keyspace).of(collection).finished()
            : 0;
    reader.checkStillRead(layout, plan);
    Rows rows =
        keyspace.scan(plan, from == null ? Position.START : Position.parse(from, HEX::parseHex));
    for (List<TableRow> page : rows.pages(plans.size() == 1 ? LONE_SLICE_ROWS : SLICE_ROWS)) {
      Map<StoredClaim, Long> copies = stamped(state, collection, layout.decode(page), deleted);
      Position next = rows.position();
      reader.checkStillRead(layout, plan);
      action.accept(slice(copies, next == null ? null : next.text(HEX::formatHex)));
    }
  }

  @Override
  public void marks(Predicate<String> chosen, Consumer<Mark> action) {
    new StoredMarks(schema).read(chosen, action);
    KeyspaceState state = schema.current();
    boolean ownStamps =
        layout.listing().stamp().isPresent() && state.stage() instanceof Stage.Settled;
    long copiedUntil = ownStamps ? state.migration().copiedUntil() : WallClock.stamp();
    action.accept(new Mark(Mark.Kind.COPIED, "", List.of(copiedUntil)));
  }

  private List<Plan> plans(String collection) {
    return layout.claims(collection, TriplePattern.ANY).split();
  }

  /** A claim that an erasure has yet to take is left out, since its mark would stop it. */
  private Map<StoredClaim, Long> stamped(
      KeyspaceState state, String collection, Map<StoredClaim, Long> read, long deleted) {
    if (!state.has(Bookkeeping.SOURCE_FENCES)
        || Fences.summaries(keyspace).of(collection).equals(Fence.NONE)) {
      // Nothing of the collection was ever retracted or erased.
      read.replaceAll((claim, stamp) -> stamp > 0 ? stamp : deleted + 1);
      return read;
    }
    if (layout.listing().stamp().isEmpty()) {
      return new Copies(keyspace, engine).of(read, claim -> deleted);
    }
    read.keySet().removeAll(new Erasures(keyspace, layout::asRead).covering(read).keySet());
    return read;
  }

  /** A claim that is stored in several spellings has a copy for each, and counts once. */
  private Slice slice(Map<StoredClaim, Long> claims, @Nullable String next) {
    List<Copy> copies = new ArrayList<>(claims.size());
    claims.forEach(
        (claim, stamp) ->
            copies.add(
                new Copy(
                    claim.triple(),
                    claim.source(),
                    stamp,
                    layout.spellingOf(claim),
                    ClaimProperties.parse(claim.properties()))));
    ClaimSum sum = new ClaimSum();
    engine
        .asserted(layout.listing(), List.copyOf(claims.keySet()))
        .forEach(claim -> sum.add(claim.triple(), claim.source(), claim.properties()));
    return new Slice(copies, sum.digest(), next);
  }
}
