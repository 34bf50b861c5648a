package io.triplesink.graph.internal.query;

import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.InTurn;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.RowReader;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists the sources of which a view shows a claim. It reads no name outside the view's scope. */
record SourceNames(Reader reader, String collection) {
  private static final int SOURCES_AT_A_TIME = 32;
  private static final int CONFIRMED_AT_A_TIME = 100;

  Listing<String> page(int size, @Nullable String cursor) {
    Reader.check(collection, size, StoreSettings.MAX_PAGE);
    Layout layout =
        reader.layout(
            cursor,
            each ->
                each instanceof SourcedLayout kept ? List.of(kept.sources(collection)) : List.of());
    if (!(layout instanceof SourcedLayout sourced) || !reader.view().mayShowAny(layout)) {
      return Listing.none(layout, layout.plan(collection, TriplePattern.ANY));
    }
    Plan all = sourced.sources(collection);
    List<Plan> plans = reader.view().within(sourced, all);
    RowReader rows = new InTurn(plans, reader::lookUp, Cursor.position(reader, all, cursor));
    List<String> names = Listing.fill(rows, size, some -> live(sourced, some));
    Function<Position, Iterator<List<TableRow>>> onward =
        plans.equals(List.of(all))
            ? Listing.inParts(reader.keyspace(), all, (a, b) -> false)
            : from -> new InTurn(plans, reader.keyspace()::scan, from).remaining();
    return new Listing<>(
        names, layout, all, rows.position(), onward, more -> live(sourced, more.get()));
  }

  /**
   * A row under a source's name does not show that it asserts anything. Its first claim mostly
   * does.
   */
  private List<String> live(SourcedLayout layout, List<TableRow> rows) {
    List<String> named =
        rows.stream().map(layout::sourceOf).filter(name -> !name.isEmpty()).toList();
    Set<String> live = new HashSet<>();
    for (List<String> some : Chunks.of(named, SOURCES_AT_A_TIME)) {
      Room room = new Room(Listing.PAGE_BYTES);
      Function<String, Rows> claims =
          name ->
              reader.lookUp(
                  layout.bySource(new SourceName(collection, name), TriplePattern.ANY),
                  Position.START);
      List<StoredClaim> first = new ArrayList<>();
      reader
          .keyspace()
          .cql()
          .forEach(some, name -> claims.apply(name).take(1, room))
          .forEach(one -> first.addAll(layout.decode(one).keySet()));
      reader.schema().engine(layout).asserted(layout.sources(collection).table(), first).stream()
          .filter(reader.view()::shows)
          .forEach(claim -> live.add(claim.source()));
    }
    return named.stream().filter(name -> live.contains(name) || assertsAny(name)).toList();
  }

  private boolean assertsAny(String source) {
    return !new OneSource(reader, collection, source)
        .page(TriplePattern.ANY, CONFIRMED_AT_A_TIME, null)
        .items()
        .isEmpty();
  }
}
