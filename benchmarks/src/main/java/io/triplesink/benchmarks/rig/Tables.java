package io.triplesink.benchmarks.rig;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.plain.PlainLayout;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.trustgraph.TrustGraphLayout;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.Map;

/** The tables that a run writes. */
public enum Tables {
  FOUR("four_table"),
  LEGACY("legacy"),
  BOTH("dual"),
  SHARDED("auto"),
  TRUSTGRAPH2("auto");

  /** With the default number of shards. */
  public static final Layout SHARDED_LAYOUT =
      Layouts.of(LayoutKind.SHARDED, new Settings(Map.of()).get(StoreSettings.SHARDS));

  private final String writeMode;

  Tables(String writeMode) {
    this.writeMode = writeMode;
  }

  public List<Layout> layouts() {
    return switch (this) {
      case FOUR -> List.of(PlainLayout.FOUR_TABLE);
      case SHARDED -> List.of(SHARDED_LAYOUT);
      case TRUSTGRAPH2 -> List.of(new TrustGraphLayout());
      case LEGACY -> List.of(PlainLayout.LEGACY);
      case BOTH -> Layouts.UNRECORDED;
    };
  }

  /** Those that hold a triple with no source. */
  public List<Table> list() {
    return Layout.tablesOf(layouts()).stream()
        .filter(table -> table.role() != Table.Role.SOURCES)
        .toList();
  }

  String writeMode() {
    return writeMode;
  }
}
