package io.triplesink.graph.internal.engine;

import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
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

  /** How to read every source's listing. */
  Plan listings(String collection);

  /** The rows of {@link #sources} or {@link #listings} that belong to some sources, in order. */
  Plan ofSources(Plan all, Collection<String> names);

  /** The same for the sources that start with some text. */
  Plan ofPrefix(Plan all, String prefix);

  /**
   * What a view reads in place of a plan for triples. It has markers, and gives at least the first
   * claim of each triple that the view shows. Only claims that share a {@linkplain
   * Markers#placeOfTriple place} may repeat a triple.
   *
   * @param withProperties whether to read those even if the view tests none
   */
  Plan viewed(Plan triples, View view, boolean withProperties);

  /** The source of any row that these plans give. */
  String sourceOf(TableRow row);

  @Override
  default boolean canName(StoredClaim claim) {
    return true;
  }
}
