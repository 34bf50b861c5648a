package io.triplesink.graph.internal.query.traverse;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.model.Neighbourhood;
import io.triplesink.graph.model.NeighbourhoodFilter;
import io.triplesink.graph.model.NeighbourhoodQuery;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One breadth-first walk. It takes answers in a fixed order, so timing cannot alter its result. */
public final class Traversal {
  /** The walk ends once its triples take this much, and then its labels. */
  private static final long TRIPLE_BYTES = 16 << 20;

  private static final long LABEL_BYTES = 4 << 20;

  /** Longer labels are read again, if there is still room for them. */
  private static final int MOST_KEPT_LABEL_BYTES = 1024;

  /**
   * What one entity gives in one position.
   *
   * @param whole whether these are all of the pattern's matches, allowed or not
   * @param cut whether allowed ones were left out
   */
  private record Answer(TriplePattern pattern, List<Triple> triples, boolean whole, boolean cut) {}

  private final Reader reader;
  private final String collection;
  private final NeighbourhoodQuery query;
  private final NeighbourhoodFilter filter;
  private final int room;
  private final Set<Triple> triples = new LinkedHashSet<>();
  private final Room tripleRoom = new Room(TRIPLE_BYTES);
  private final Set<String> visited = new HashSet<>();

  /** The labels of the subjects whose every triple has been read, which need no lookup. */
  private final Map<String, List<Triple>> fullyRead = new HashMap<>();

  private boolean entityCut;
  private boolean totalCut;

  public Traversal(
      Reader reader, String collection, NeighbourhoodQuery query, NeighbourhoodFilter filter) {
    Keys.check(collection);
    this.reader = reader;
    this.collection = collection;
    this.query = query;
    this.filter = filter;
    this.room = Math.min(query.perEntity(), Integer.MAX_VALUE - 1);
  }

  public Neighbourhood walk() {
    List<TriplePattern> hop = visit(query.seeds().stream());
    for (int depth = 0; depth < query.depth() && !hop.isEmpty() && !totalCut; depth++) {
      int known = triples.size();
      OrderedLookups.run(hop, this::ask, this::take);
      hop = visit(triples.stream().skip(known).flatMap(found -> Stream.of(found.s(), found.o())));
    }
    Map<String, String> labels = labels();
    return new Neighbourhood(List.copyOf(triples), labels, entityCut || totalCut);
  }

  /** The lookups of each entity that has not had them yet. */
  private List<TriplePattern> visit(Stream<String> entities) {
    return entities.filter(visited::add).flatMap(this::positions).toList();
  }

  private Stream<TriplePattern> positions(String entity) {
    TriplePattern subject = new TriplePattern(entity, null, null);
    TriplePattern object = new TriplePattern(null, null, entity);
    return switch (filter.direction()) {
      case OUT -> Stream.of(subject);
      case IN -> Stream.of(object);
      case BOTH ->
          filter.allows(entity)
              ? Stream.of(subject, new TriplePattern(null, entity, null), object)
              : Stream.of(subject, object);
    };
  }

  private CompletableFuture<Answer> ask(TriplePattern pattern, Room bytes) {

    // One triple beyond the room shows whether there are more.
    CompletableFuture<Optional<List<Triple>>> inOrder =
        pattern.s() == null
            ? completedFuture(Optional.empty())
            : reader.pastPredicate(collection, pattern.s(), null, room + 1, bytes);
    return inOrder.thenCompose(
        start ->
            start.isPresent()
                ? answer(pattern, start.get(), true, bytes)
                : reader
                    .first(collection, pattern, room + 1, bytes)
                    .thenCompose(found -> answer(pattern, found, false, bytes)));
  }

  private CompletableFuture<Answer> answer(
      TriplePattern pattern, List<Triple> found, boolean byPredicate, Room bytes) {
    boolean whole = found.size() <= room && !bytes.isSpent();
    if (found.size() <= room || pattern.p() != null) {
      return completedFuture(
          new Answer(pattern, found.subList(0, Math.min(room, found.size())), whole, !whole));
    }
    return new Hub(reader, collection, pattern, room + 1, new Shares(room, filter), bytes)
        .read(filter, Optional.of(found).filter(start -> byPredicate))
        .thenApply(
            hub -> new Answer(pattern, hub.triples(), false, hub.isCut() || bytes.isSpent()));
  }

  private boolean take(Answer answer) {
    entityCut |= answer.cut();
    String subject = answer.pattern().s();
    if (answer.whole() && subject != null) {
      List<Triple> labels =
          answer.triples().stream()
              .filter(each -> query.labelPredicates().contains(each.p()))
              .toList();
      if (labels.stream().mapToLong(each -> each.o().length()).sum() <= MOST_KEPT_LABEL_BYTES) {
        fullyRead.put(subject, labels);
      }
    }
    for (Triple triple : answer.triples().stream().filter(t -> filter.allows(t.p())).toList()) {
      if (triples.size() < query.limit() && !tripleRoom.isSpent()) {
        if (triples.add(triple)) {
          tripleRoom.spend(triple.s().length() + triple.p().length() + triple.o().length());
        }
      } else if (!triples.contains(triple)) {
        totalCut = true;
      }
    }
    return !totalCut;
  }

  private Map<String, String> labels() {
    Map<String, String> labels = new HashMap<>();
    Room left = new Room(LABEL_BYTES);
    List<String> cells =
        triples.stream().flatMap(t -> Stream.of(t.s(), t.p(), t.o())).distinct().toList();
    for (String predicate : new LinkedHashSet<>(query.labelPredicates())) {
      List<Triple> found = new ArrayList<>();
      List<TriplePattern> unread = new ArrayList<>();
      for (String cell : cells) {
        if (fullyRead.containsKey(cell)) {
          found.addAll(fullyRead.get(cell));
        } else if (!labels.containsKey(cell)) {
          unread.add(new TriplePattern(cell, predicate, null));
        }
      }
      OrderedLookups.<List<Triple>>run(
          unread,
          (pattern, bytes) -> reader.first(collection, pattern, 1, bytes),
          first -> {
            if (left.isSpent()) {
              totalCut = true;
              return false;
            }
            first.forEach(label -> left.spend(label.o().length()));
            found.addAll(first);
            return true;
          });

      found.stream()
          .filter(triple -> triple.p().equals(predicate))
          .forEach(triple -> labels.putIfAbsent(triple.s(), triple.o()));
    }
    return labels;
  }
}
