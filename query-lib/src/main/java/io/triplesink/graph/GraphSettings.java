package io.triplesink.graph;

import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.HashMap;
import java.util.Map;

/**
 * How to reach a graph. Settings have the names and the text values that the connector's have, and
 * each method throws {@link IllegalArgumentException} for one that is wrong or unknown.
 *
 * <pre>{@code
 * GraphSettings.forKeyspace("graph").with("cassandra.contact.points", "db1,db2")
 * }</pre>
 */
public final class GraphSettings {
  final Settings settings;
  final GraphListener listener;

  private GraphSettings(Map<String, String> values, GraphListener listener) {
    this.settings = Settings.checked(values);
    this.listener = listener;
  }

  /** The defaults, for a keyspace. */
  public static GraphSettings forKeyspace(String keyspace) {
    return from(Map.of(StoreSettings.KEYSPACE.name(), keyspace));
  }

  /** Settings by name. {@code cassandra.keyspace} is required. */
  public static GraphSettings from(Map<String, String> values) {
    return new GraphSettings(values, new GraphListener() {});
  }

  /** A copy with one setting changed. */
  public GraphSettings with(String name, String value) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.put(name, value);
    return new GraphSettings(values, listener);
  }

  /** A copy whose graph tells a listener what it does. */
  public GraphSettings withListener(GraphListener listener) {
    return new GraphSettings(settings.values(), listener);
  }
}
