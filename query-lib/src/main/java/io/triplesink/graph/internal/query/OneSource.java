package io.triplesink.graph.internal.query;

import io.triplesink.graph.internal.claim.Patterns;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The triples of one source, where no lookup by their cells leads to them: all of a named source's,
 * from its listing, or the matches that have no source. It reads on the caller's thread.
 */
record OneSource(Reader reader, String collection, String source) {
  Listing<Triple> page(TriplePattern pattern, int size, @Nullable String cursor) {
    Reader.check(collection, size, StoreSettings.MAX_PAGE);
    Layout layout = reader.layout(cursor, each -> List.of(plan(each, pattern)));
    if (!reader.view().mayShowAny(layout)
        || !reader.view().view().allows(source)
        || !layout.holds(new StoredClaim(collection, Patterns.shortest(pattern), source))) {
      return Listing.none(layout, layout.claims(collection, pattern));
    }
    Plan plan = plan(layout, pattern);
    Function<List<TableRow>, List<Triple>> asserted =
        rows -> {
          List<StoredClaim> claims = layout.matches(rows, pattern);
          claims.removeIf(claim -> !claim.source().equals(source));
          return reader.schema().engine(layout).asserted(plan.table(), claims).stream()
              .filter(reader.view()::shows)
              .map(StoredClaim::triple)
              .toList();
        };
    return new TimedLookup(reader, layout, collection, pattern, plan)
        .keeping(
            reader.lookUp(plan, Cursor.position(reader, plan, cursor)),
            size,
            Listing.inParts(reader.keyspace(), plan, (a, b) -> false),
            asserted);
  }

  private Plan plan(Layout layout, TriplePattern pattern) {
    return layout instanceof SourcedLayout sourced && !source.isEmpty()
        ? sourced.bySource(new SourceName(collection, source), pattern)
        : layout.claims(collection, pattern);
  }
}
