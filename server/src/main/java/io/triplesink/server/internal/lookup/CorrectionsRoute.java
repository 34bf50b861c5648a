package io.triplesink.server.internal.lookup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.server.internal.http.Grant;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.keyspace.Keyspaces;
import io.triplesink.server.internal.keyspace.Read;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lists a collection's merges, and then its denials. */
public record CorrectionsRoute(Keyspaces keyspaces) {
  private static final int PAGE = 50;
  private static final int MOST = 1000;
  private static final int MOST_SOURCES = 100;

  /** Starts a cursor among the denials. */
  private static final String DENIALS = "denials~";

  /** Its op and cells are those of the record that makes it. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Listed(String op, String s, @Nullable String p, String o, List<String> sources) {}

  /**
   * One page.
   *
   * @param writable whether this request's sender may make and undo corrections
   * @param sourced whether those can have a source
   */
  record Listing(
      List<Listed> corrections, @Nullable String cursor, boolean writable, boolean sourced) {}

  public Route route() {
    return keyspaces.reading("/collections/{collection}/corrections", this::answer);
  }

  private Reply answer(Read read) {
    Arguments.checkKnown(read.given().names(), List.of("limit", "cursor"));
    int limit = Arguments.count("limit", read.given().get("limit"), PAGE, MOST);
    KnowledgeGraph stored = read.graph().through(View.RAW);
    List<Triple> found = new ArrayList<>();
    String cursor = read.given().get("cursor");
    if (cursor == null || !cursor.startsWith(DENIALS)) {
      Page merges = page(stored, read, Correction.ALIAS_OF, limit, cursor);
      found.addAll(merges.triples());
      cursor = requireNonNullElse(merges.cursor(), DENIALS);
    }
    if (cursor.startsWith(DENIALS) && found.size() < limit) {
      Page denials =
          page(
              stored,
              read,
              Correction.DENIES,
              limit - found.size(),
              StringUtils.defaultIfEmpty(cursor.substring(DENIALS.length()), null));
      found.addAll(denials.triples());
      cursor = denials.cursor() == null ? null : DENIALS + denials.cursor();
    }
    List<Listed> listed = new ArrayList<>();
    Sources sources = stored.sources(read.collection());
    sources
        .of(found, MOST_SOURCES)
        .forEach(
            (triple, own) ->
                Correction.of(triple)
                    .ifPresent(
                        each ->
                            listed.add(
                                new Listed(
                                    each.p() == null ? "merge" : "deny",
                                    each.s(),
                                    each.p(),
                                    each.o(),
                                    own))));
    Grant grant = read.call().grant();
    return Reply.json(
        new Listing(
            listed,
            cursor,
            grant.whyNoWrites() == null && !grant.view().hasScope(),
            sources.areKept()));
  }

  private static Page page(
      KnowledgeGraph stored, Read read, String predicate, int size, @Nullable String cursor) {
    return Arguments.checkedBy(
        () ->
            stored.findPage(
                read.collection(), new TriplePattern(null, predicate, null), size, cursor));
  }
}
