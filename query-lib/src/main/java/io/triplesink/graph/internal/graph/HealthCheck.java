package io.triplesink.graph.internal.graph;

import io.triplesink.graph.admin.Admin.Health;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.query.search.Searcher;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.fence.Heartbeat;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.verify.RunningDeletions;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Finds out how a keyspace stands. */
record HealthCheck(Schema schema, Migrator migrator, Searcher searcher) {
  private static final String UNFINISHED =
      " was interrupted. To finish it: triplesink verify --repair";

  Health run() {
    KeyspaceState state = schema.current();
    state.requireKeyspace();
    Layout read = state.stage().serving();
    String next = migrator.status().next();
    String move =
        state.stage() instanceof Stage.Moving moving
            ? "from %s to %s, %s"
                .formatted(moving.from().name(), moving.layout().name(), state.migration().phase())
            : next == null ? "none" : "unfinished";
    return new Health(
        read.tables().stream().anyMatch(state::has) ? read.name() : "no tables",
        move + (next == null ? "" : ". Next: triplesink " + next),
        searcher.isIndexed() ? "on" : "off",
        problems(state));
  }

  private List<String> problems(KeyspaceState state) {
    List<String> problems = new ArrayList<>();
    RunningDeletions running = new RunningDeletions(schema, any -> true);
    Heartbeat heartbeat = new Heartbeat(schema.keyspace());
    some(heartbeat.silent(running.unfinished()))
        .ifPresent(names -> problems.add("the deletion of " + names + UNFINISHED));
    some(heartbeat.silent(running.unfinishedRetractions()))
        .ifPresent(names -> problems.add("a retraction in " + names + UNFINISHED));
    some(searcher.unindexed())
        .map("the word index lacks the older triples of %s. Run: triplesink index"::formatted)
        .ifPresent(problems::add);
    if (state.migration().verification().outcome() == Report.Outcome.DIFFERENCES) {
      problems.add("the last verification found differences. Run: triplesink verify --repair");
    }
    List<String> missing =
        Layout.tablesOf(state.stage().inUse()).stream()
            .filter(table -> !state.has(table))
            .map(Table::name)
            .distinct()
            .toList();
    if (state.manifestMissing()) {
      problems.add("the manifest lacks triples. Run: triplesink migrate backfill");
    } else if (!missing.isEmpty()
        && (state.migration().has(Fact.FORMAT) || !state.has(state.stage().serving()))) {
      problems.add("tables of triples are missing: " + String.join(", ", missing));
    }
    return problems;
  }

  private static Optional<String> some(Collection<String> names) {
    String more = names.size() > 1 ? " and " + (names.size() - 1) + " more" : "";
    return names.stream().findFirst().map(first -> "collection " + Printable.quoted(first) + more);
  }
}
