package io.triplesink.graph.internal.query.retrieve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.query.traverse.OrderedLookups;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The triples of the entities that have been read, within a bound on each and on all. */
final class Edges {
  private static final int AS_SUBJECT = 100;
  private static final int AS_OBJECT = 30;
  private static final long BYTES_FOR_ONE = 256 << 10;
  private static final long BYTES_FOR_ALL = 16 << 20;

  private final Reader reader;
  private final String collection;
  private final Room room = new Room(BYTES_FOR_ALL);
  private final Map<String, List<Triple>> read = new HashMap<>();

  Edges(Reader reader, String collection) {
    this.reader = reader;
    this.collection = collection;
  }

  /** Reads those of some entities that have not been read, side by side. */
  void read(List<String> entities) {
    List<TriplePattern> patterns =
        entities.stream()
            .filter(
                entity -> read.putIfAbsent(entity, new ArrayList<>()) == null && !room.isSpent())
            .flatMap(
                entity ->
                    Stream.of(
                        new TriplePattern(entity, null, null),
                        new TriplePattern(null, null, entity)))
            .toList();
    Iterator<TriplePattern> asked = patterns.iterator();
    // Most entities have few triples, and share a request.
    CompletableFuture<Map<String, List<Triple>>> few =
        reader.ofSubjects(
            collection,
            patterns.stream().flatMap(each -> Stream.ofNullable(each.s())).toList(),
            null,
            null,
            new Room(BYTES_FOR_ALL / 4));
    OrderedLookups.<List<Triple>>run(
        patterns,
        (pattern, shared) ->
            pattern.s() == null
                ? first(pattern, shared)
                : few.thenCompose(
                    found ->
                        Optional.ofNullable(found.get(pattern.s()))
                            .filter(all -> letters(all) < BYTES_FOR_ONE / 4)
                            .map(CompletableFuture::completedFuture)
                            .orElseGet(() -> first(pattern, shared))),
        found -> {
          TriplePattern pattern = asked.next();
          of(requireNonNullElse(pattern.s(), pattern.o())).addAll(found);
          room.spend(letters(found));
          return !room.isSpent();
        });
  }

  private CompletableFuture<List<Triple>> first(TriplePattern pattern, Room shared) {
    return reader.first(
        collection,
        pattern,
        pattern.s() == null ? AS_OBJECT : AS_SUBJECT,
        shared.within(BYTES_FOR_ONE));
  }

  private static long letters(List<Triple> triples) {
    return triples.stream()
        .mapToLong(each -> each.s().length() + each.p().length() + each.o().length())
        .sum();
  }

  List<Triple> of(String entity) {
    return requireNonNull(read.get(entity));
  }
}
