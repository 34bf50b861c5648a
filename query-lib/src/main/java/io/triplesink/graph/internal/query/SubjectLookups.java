package io.triplesink.graph.internal.query;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One lookup for several subjects: in one read where the layout allows, and else side by side. */
record SubjectLookups(TimedLookup lookup) {
  /** The rows of so many fit one page, so a node reads them side by side. */
  static final int MOST = 10;

  /** The matches of those that have few, as far as there is room. */
  CompletableFuture<Map<String, List<Triple>>> of(List<String> subjects, Room room) {
    Layout layout = lookup.layout();
    String collection = lookup.collection();

    Map<String, List<Triple>> found = new ConcurrentHashMap<>();
    List<String> possible = new ArrayList<>();
    for (String subject : subjects) {
      if (lookup.mayMatch(about(subject))) {
        possible.add(subject);
      } else {
        found.put(subject, List.of());
      }
    }
    Optional<Plan> together =
        possible.isEmpty()
            ? Optional.empty()
            : layout.ofSubjects(collection, possible, about(null));
    List<CompletableFuture<Void>> reads = new ArrayList<>();
    for (List<String> some : Chunks.of(possible, together.isPresent() ? MOST : 1)) {
      TriplePattern wanted = about(together.isPresent() ? null : some.get(0));
      reads.add(
          lookup
              .all(
                  together.orElseGet(() -> layout.plan(collection, wanted)),
                  wanted,
                  some.size() * Select.SOME,
                  room)
              .thenAccept(read -> read.ifPresent(all -> found.putAll(bySubject(some, all)))));
    }
    return Futures.all(reads).thenApply(done -> found);
  }

  private static Map<String, List<Triple>> bySubject(List<String> subjects, List<Triple> all) {
    Map<String, List<Triple>> each = new HashMap<>();
    subjects.forEach(subject -> each.put(subject, new ArrayList<>()));
    all.forEach(triple -> requireNonNull(each.get(triple.s())).add(triple));
    each.values().removeIf(triples -> triples.size() >= Select.SOME);
    return each;
  }

  private TriplePattern about(@Nullable String subject) {
    return new TriplePattern(subject, lookup.pattern().p(), lookup.pattern().o());
  }
}
