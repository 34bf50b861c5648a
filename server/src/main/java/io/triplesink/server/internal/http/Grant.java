package io.triplesink.server.internal.http;

import io.triplesink.graph.model.View;
import java.util.Set;

/**
 * What a request may read.
 *
 * @param everything whether that is all that the server has
 * @param keyspaces otherwise, these
 * @param view what it may see in them
 */
public record Grant(boolean everything, Set<String> keyspaces, View view) {
  public static final Grant ALL = new Grant(true, Set.of(), View.ALL);
  static final Grant NONE = of(Set.of(), View.ALL);

  public static Grant of(Set<String> keyspaces, View view) {
    return new Grant(false, Set.copyOf(keyspaces), view);
  }

  public boolean opens(String keyspace) {
    return everything || keyspaces.contains(keyspace);
  }
}
