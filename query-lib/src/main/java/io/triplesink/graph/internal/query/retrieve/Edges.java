package io.triplesink.graph.internal.query.retrieve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.internal.query.CitedLookups;
import io.triplesink.graph.internal.query.traverse.OrderedLookups;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The triples of the entities that have been read, within a bound on each and on all. */
final class Edges {
  private static final int AS_SUBJECT = 100;
  private static final int AS_OBJECT = 30;
  private static final long BYTES_FOR_ONE = 256 << 10;
  static final long BYTES_FOR_ALL = 16 << 20;

  private final CitedLookups lookups;
  private final Consumer<String> meanwhile;
  private final Room room = new Room(BYTES_FOR_ALL);
  private final Map<String, List<Triple>> read = new HashMap<>();
  private final Set<String> reached = new HashSet<>();
  private final Map<Triple, List<String>> cited = new HashMap<>();

  /** {@code meanwhile} gets each cell that is read, while later ones are on their way. */
  Edges(CitedLookups lookups, Consumer<String> meanwhile) {
    this.meanwhile = meanwhile;
    this.lookups = lookups;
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
    long bytes = Math.min(BYTES_FOR_ONE, BYTES_FOR_ALL / 2 / Math.max(1, patterns.size()));
    Iterator<TriplePattern> asked = patterns.iterator();
    OrderedLookups.<CitedLookups.Found>run(
        patterns,
        (pattern, shared) ->
            lookups.first(
                pattern, pattern.s() == null ? AS_OBJECT : AS_SUBJECT, () -> shared.within(bytes)),
        found -> {
          TriplePattern pattern = asked.next();
          of(requireNonNullElse(pattern.s(), pattern.o())).addAll(found.triples());
          cited.putAll(found.sources());
          if (pattern.o() != null) {
            reached.add(pattern.o());
          }
          found.triples().forEach(each -> List.of(each.s(), each.p(), each.o()).forEach(meanwhile));
          room.spend(letters(found));
          return !room.isSpent();
        });
  }

  /** Whether an entity was read in both positions before the room ran out. */
  boolean hasReached(String entity) {
    return reached.contains(entity);
  }

  List<Triple> of(String entity) {
    return requireNonNull(read.get(entity));
  }

  /**
   * The first sources of each of some triples. Only those that were not read with it are looked up.
   */
  Map<Triple, List<String>> sourcesOf(Set<Triple> triples, int limit, Sources sources) {
    Map<Triple, List<String>> all =
        new HashMap<>(
            sources.of(triples.stream().filter(each -> !cited.containsKey(each)).toList(), limit));
    triples.forEach(
        each ->
            all.computeIfAbsent(
                each, same -> requireNonNull(cited.get(same)).stream().limit(limit).toList()));
    return all;
  }

  private static long letters(CitedLookups.Found found) {
    return found.triples().stream()
            .mapToLong(each -> each.s().length() + each.p().length() + each.o().length())
            .sum()
        + found.sources().values().stream().flatMap(List::stream).mapToLong(String::length).sum();
  }
}
