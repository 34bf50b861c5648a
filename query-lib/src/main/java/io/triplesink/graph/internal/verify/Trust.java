package io.triplesink.graph.internal.verify;

import static io.triplesink.graph.failure.Failures.refusal;
import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.importer.Importer;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.schema.Evidence;
import io.triplesink.graph.internal.schema.KeyspaceState;
import io.triplesink.graph.internal.schema.Migration;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.schema.Stage;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes one layout's manifest as the truth, in the collections where that is known to be whole. */
final class Trust {
  private final Schema schema;
  private final KeyspaceState state;

  private final Layout layout;
  private final Map<String, Long> losses = new TreeMap<>();

  private Trust(Schema schema, KeyspaceState state, Layout layout) {
    this.schema = schema;
    this.state = state;

    this.layout = layout;
  }

  /** Null for a repair that removes nothing. Throws if the side cannot be trusted at all. */
  static @Nullable Trust of(Schema schema, KeyspaceState state, Repair repair, String named) {
    if (repair != Repair.TRUST_MANIFEST && repair != Repair.TRUST_LEGACY) {
      return null;
    }
    List<Layout> sides = state.stage().inUse();
    if (repair == Repair.TRUST_LEGACY && !sides.contains(PlainLayout.LEGACY)) {
      throw new GraphException(
          "keyspace " + state.keyspace() + " has no legacy table in use to trust");
    }
    String name =
        repair == Repair.TRUST_LEGACY
            ? PlainLayout.LEGACY.name()
            : named.isEmpty() && sides.size() > 1 ? PlainLayout.FOUR_TABLE.name() : named;
    List<Layout> meant =
        sides.stream()
            .filter(side -> name.isEmpty() || (side.name() + "_").startsWith(name + "_"))
            .toList();
    if (meant.size() != 1) {
      String both = sides.stream().map(Layout::name).sorted().collect(joining(" and "));
      throw refusal(
          "keyspace %s has %s in use: name the one to trust, with --trust", state.keyspace(), both);
    }
    if (meant.contains(Importer.INDEXES_ONLY)) {
      throw new GraphException(
          "the manifest has not been filled, so trusting it would remove triples. First run: triplesink migrate backfill");
    }
    return new Trust(schema, state, meant.get(0));
  }

  boolean keeps(List<Table> holders) {
    return holders.contains(layout.listing());
  }

  /** Whether triples may be removed there. A collection that was not checked keeps them. */
  boolean covers(String collection) {
    return losses.containsKey(collection);
  }

  /** How many triples would be removed. Throws if some might be the only copies. */
  long check(Comparison comparison) {
    comparison.run(
        null,
        (claim, holders) -> losses.merge(claim.collection(), keeps(holders) ? 0L : 1, Long::sum));
    losses.values().removeIf(count -> count == 0);
    Migration migration = state.migration();
    boolean old = layout.equals(migration.from());
    if (state.stage() instanceof Stage.Moving && (!old || migration.oldMayLackTriples())) {
      Map<String, Long> unknown = new TreeMap<>(losses);
      unknown.keySet().removeAll(new Evidence(schema, migration).whole(layout, losses.keySet()));
      if (!unknown.isEmpty()) {
        throw unproven(unknown, old);
      }
    }
    return losses.values().stream().mapToLong(Long::longValue).sum();
  }

  private GraphException unproven(Map<String, Long> unknown, boolean old) {
    Map.Entry<String, Long> first = unknown.entrySet().iterator().next();
    String loss =
        Printable.count(first.getValue(), "triple")
            + " from collection "
            + Printable.quoted(first.getKey());
    String others = unknown.size() > 1 ? " and some from " + (unknown.size() - 1) + " more" : "";
    return refusal(
        "nothing was changed: trusting %s would remove %s%s, and nothing shows that it ever had them. First run: triplesink %s",
        layout, loss, others, old ? "verify --repair" : "migrate backfill");
  }
}
