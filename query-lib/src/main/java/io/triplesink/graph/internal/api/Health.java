package io.triplesink.graph.internal.api;

import io.triplesink.graph.internal.api.text.Printable;
import io.triplesink.graph.internal.fence.Heartbeat;
import io.triplesink.graph.internal.layout.Layout;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Report;
import io.triplesink.graph.internal.verify.RunningDeletions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * How a keyspace stands, in words.
 *
 * @param problems what is unfinished or wrong, each with its fix
 */
public record Health(String layout, String migration, String search, List<String> problems) {
  private static final String UNFINISHED =
      " was interrupted. To finish it: triplesink verify --repair";

  public static Health of(Store store) {
    KeyspaceState state = store.keyspace().current();
    state.requireKeyspace();
    Migration migration = state.migration();
    Layout read = state.isDual() ? store.reader().layout() : migration.to();
    String next = store.migrator().status().next();
    String move =
        state.isDual()
            ? "from %s to %s, %s"
                .formatted(migration.from().name(), migration.to().name(), migration.phase())
            : next == null ? "none" : "unfinished";
    return new Health(
        state.has(read) || state.manifestMissing() ? read.name() : "no tables",
        move + (next == null ? "" : ". Next: triplesink " + next),
        store.isIndexed() ? "on" : "off",
        problems(store, state));
  }

  private static List<String> problems(Store store, KeyspaceState state) {
    List<String> problems = new ArrayList<>();
    RunningDeletions running = new RunningDeletions(store.keyspace(), any -> true);
    Heartbeat heartbeat = new Heartbeat(store.keyspace());
    some(heartbeat.silent(running.unfinished()))
        .ifPresent(names -> problems.add("the deletion of " + names + UNFINISHED));
    some(heartbeat.silent(running.unfinishedRetractions()))
        .ifPresent(names -> problems.add("a retraction in " + names + UNFINISHED));
    some(store.searcher().unindexed())
        .map("the word index lacks the older triples of %s. Run: triplesink index"::formatted)
        .ifPresent(problems::add);
    if (state.migration().verification().outcome() == Report.Outcome.DIFFERENCES) {
      problems.add("the last verification found differences. Run: triplesink verify --repair");
    }
    if (state.manifestMissing()) {
      problems.add("the manifest lacks triples. Run: triplesink migrate backfill");
    } else if (!state.isDual() && !state.has(state.migration().to())) {
      problems.add("tables of triples are missing. A writer says whether it can create them");
    }
    return problems;
  }

  private static Optional<String> some(Collection<String> names) {
    String more = names.size() > 1 ? " and " + (names.size() - 1) + " more" : "";
    return names.stream().findFirst().map(first -> "collection " + Printable.quoted(first) + more);
  }
}
