package io.triplesink.server.serve;

import io.triplesink.graph.model.View;
import java.util.Set;

/**
 * What a token opens: some keyspaces, as a view shows them.
 *
 * @param writes whether it may also write, within the view's scope
 */
public record Permit(Set<String> keyspaces, View view, boolean writes) {
  /** Reading all of some keyspaces. */
  public static Permit of(String... keyspaces) {
    return new Permit(Set.of(keyspaces), View.ALL, false);
  }
}
