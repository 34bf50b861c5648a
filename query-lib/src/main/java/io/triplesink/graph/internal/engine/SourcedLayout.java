package io.triplesink.graph.internal.engine;

import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.TriplePattern;
import java.util.Collection;
import java.util.stream.Stream;

/** A layout that keeps who asserts each triple. */
public interface SourcedLayout extends Layout {
  /**
   * Where a named source's claims are listed, with their stamps if the table keeps any. It may give
   * more than match the pattern, and from a table of the role {@code SOURCES}, stale ones.
   */
  Plan bySource(SourceName source, TriplePattern pattern);

  /**
   * The same for all the claims of several sources, in as few reads as the tables allow, and with
   * any {@link #isMarker marker} before its source's claims.
   */
  default Stream<Plan> bySources(Collection<SourceName> sources) {
    return sources.stream().map(source -> bySource(source, TriplePattern.ANY));
  }

  /** The rows of that listing that one tombstone can cover, and that hold nothing else. */
  Select range(SourceName source);

  /** Whether a row is no claim, and only says that its source's listing has outgrown that range. */
  default boolean isMarker(TableRow row) {
    return false;
  }

  /** How to read one row for each source that may have claims. */
  Plan sources(String collection);

  /** The source of any row that these plans give. */
  String sourceOf(TableRow row);

  @Override
  default boolean canName(StoredClaim claim) {
    return true;
  }
}
