package io.triplesink.server.internal.http;

import io.triplesink.graph.model.View;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a request may do.
 *
 * @param everything whether it may read all that the server has
 * @param keyspaces otherwise, these
 * @param view what it may see in them
 * @param whyNoWrites why it may not write, or null if it may, within the view's scope
 */
public record Grant(
    boolean everything, Set<String> keyspaces, View view, @Nullable String whyNoWrites) {
  private static final String NO_WRITE =
      "the token may not write: that takes one whose line in --tokens has the word write";

  public static final Grant READS_ALL = new Grant(true, Set.of(), View.ALL, NO_WRITE);
  static final Grant ALL = new Grant(true, Set.of(), View.ALL, null);
  static final Grant NONE = of(Set.of(), View.ALL, false);

  public static Grant of(Set<String> keyspaces, View view, boolean writes) {
    return new Grant(false, Set.copyOf(keyspaces), view, writes ? null : NO_WRITE);
  }

  public boolean opens(String keyspace) {
    return everything || keyspaces.contains(keyspace);
  }

  Grant withoutWrites(String why) {
    return new Grant(everything, keyspaces, view, why);
  }
}
