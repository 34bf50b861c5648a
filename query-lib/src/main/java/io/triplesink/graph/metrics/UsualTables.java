package io.triplesink.graph.metrics;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.schema.Layouts;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.Lookup;
import java.util.List;

/** The names of the four tables and the legacy table, whose metrics are shown from the start. */
public final class UsualTables {
  private UsualTables() {}

  public static List<String> all() {
    return Layout.tablesOf(Layouts.UNRECORDED).stream().map(Table::name).toList();
  }

  /** Those that may serve a lookup. */
  public static List<String> serving(Lookup lookup) {
    return Layouts.UNRECORDED.stream().map(layout -> layout.serving(lookup).name()).toList();
  }
}
