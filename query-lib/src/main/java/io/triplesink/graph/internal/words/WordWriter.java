package io.triplesink.graph.internal.words;

import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.keyspace.Keyspace;
import io.triplesink.graph.internal.read.Plan;
import io.triplesink.graph.internal.read.Room;
import io.triplesink.graph.internal.table.Partition;
import io.triplesink.graph.internal.table.TableRow;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Keeps the words of each name for as long as some triple has that name.
 *
 * <p>After an insert has landed, it reads the word fence and writes the words just above it. After
 * a removal, it raises that fence over all words, looks whether the name is still held, and if not
 * deletes its words at the fence. So either the insert's words are above that deletion, or the
 * removal saw the insert's triple. An insert that is not above the fence may have lost to a removal
 * that has already been followed, so it is read back, and if it lost, followed as a removal.
 */
final class WordWriter {
  /** How many times a shard is counted, on average, while it fills. */
  private static final int COUNTS = 4;

  private final Keyspace keyspace;
  private final WordFences fences;
  private final List<TableEngine> sides;
  private final WrittenNames written;
  private final int fullRows;

  /** During a migration there are two sides, and either may have a triple that the other lacks. */
  WordWriter(Keyspace keyspace, List<TableEngine> sides, WrittenNames written, int fullRows) {
    this.keyspace = keyspace;
    this.fences = new WordFences(keyspace);
    this.sides = sides;
    this.written = written;
    this.fullRows = fullRows;
  }

  /** Writes every name again above a new fence, and then deletes all that is not above it. */
  void rebuild(String collection, long atLeast, LongConsumer progress) {
    WordFence fence = raise(Map.of(collection, atLeast)).apply(collection);
    for (Layout layout : layouts()) {
      keyspace
          .scan(layout.plan(collection, TriplePattern.ANY))
          .forEachPage(
              page -> {
                Map<StoredClaim, Long> stored = new HashMap<>();
                page.forEach(row -> stored.put(layout.decode(row), fence.stamp()));
                stored.keySet().removeIf(row -> !row.collection().equals(collection));
                add(stored);
                progress.accept(page.size());
              });
    }
    keyspace.send(
        keyspace
            .mutations()
            .deletions(WordTable.partitions(collection, fence.segments()), fence.raised()));
    fences.markFilled(collection);
  }

  /** Writes the words of some inserts, and takes back those of any that turn out to be gone. */
  void add(Map<StoredClaim, Long> inserts) {
    Set<String> collections = StoredClaim.collections(inserts.keySet());
    Function<String, WordFence> before = fences.read(collections);
    Set<Name> names = new HashSet<>();
    inserts.keySet().forEach(row -> Name.broughtBy(row.collection(), row.triple(), names::add));
    List<Name> fresh =
        names.stream().filter(name -> !written.has(name, before.apply(name.collection()))).toList();
    List<TableRow> rows = new ArrayList<>();
    for (Name name : fresh) {
      rows.addAll(WordTable.rows(name, before.apply(name.collection()).segments() - 1));
    }
    keyspace.send(
        keyspace.mutations().inserts(stamped(rows, name -> before.apply(name).stamp()), List::of));
    fresh.forEach(name -> written.add(name, before.apply(name.collection())));
    openSegmentsIfFull(rows, before);

    Function<String, WordFence> after = rows.isEmpty() ? before : fences.read(collections);
    Map<StoredClaim, Long> late = new HashMap<>();
    inserts.forEach(
        (row, stamp) -> {
          if (stamp <= after.apply(row.collection()).raised()) {
            late.put(row, stamp);
          }
        });
    late.keySet().retainAll(absent(late.keySet()));
    remove(late);
  }

  /** Deletes the words of the names that went with some triples. */
  void remove(Map<StoredClaim, Long> removals) {
    if (removals.isEmpty()) {
      return;
    }
    Map<Name, List<TableRow>> names = new HashMap<>();
    Function<String, WordFence> raised =
        raise(ChangeSet.highest(removals, StoredClaim::collection));
    List<Layout> layouts = layouts();
    for (StoredClaim row : removals.keySet()) {
      // It may have been indexed by other cells than it was removed by.
      Set<Triple> aliases = new HashSet<>(Set.of(row.triple()));
      layouts.forEach(layout -> aliases.addAll(layout.foundBy(row)));
      for (Triple alias : aliases) {
        Name.keptBy(
            row.collection(),
            alias,
            name -> names.computeIfAbsent(name, key -> everywhere(key, raised)));
      }
    }
    names.values().removeIf(List::isEmpty);
    for (Layout layout : layouts) {
      List<Name> doubted = List.copyOf(names.keySet());
      List<Boolean> held = keyspace.cql().forEach(doubted, name -> isHeld(layout, name));
      IntStream.range(0, held.size()).filter(held::get).forEach(i -> names.remove(doubted.get(i)));
    }
    List<TableRow> rows = names.values().stream().flatMap(List::stream).toList();
    keyspace.send(
        keyspace
            .mutations()
            .removals(stamped(rows, name -> raised.apply(name).raised()), List::of));
  }

  private static Map<TableRow, Long> stamped(
      List<TableRow> rows, ToLongFunction<String> ofCollection) {
    Map<TableRow, Long> stamps = new IdentityHashMap<>();
    rows.forEach(row -> stamps.put(row, ofCollection.applyAsLong(row.text("collection"))));
    return stamps;
  }

  /**
   * Raises each fence over all its words, and at least to a stamp. Returns the stamp that it set,
   * with the segments that any writer who read a lower one can have used.
   */
  private Function<String, WordFence> raise(Map<String, Long> atLeast) {
    Function<String, WordFence> before = fences.read(atLeast.keySet());
    Map<String, Long> stamps = new HashMap<>(atLeast);
    stamps.replaceAll((collection, stamp) -> Math.max(stamp, before.apply(collection).stamp()));
    fences.raise(stamps);
    Function<String, WordFence> after = fences.read(atLeast.keySet());
    return collection ->
        after.apply(collection).raisedTo(Objects.requireNonNull(stamps.get(collection)));
  }

  private static List<TableRow> everywhere(Name name, Function<String, WordFence> fences) {
    return IntStream.range(0, fences.apply(name.collection()).segments())
        .mapToObj(segment -> WordTable.rows(name, segment))
        .flatMap(List::stream)
        .toList();
  }

  /** Counts the shards of a sample of the rows, so the fullest are counted most often. */
  private void openSegmentsIfFull(List<TableRow> rows, Function<String, WordFence> known) {
    List<Partition> sample =
        rows.stream()
            .filter(row -> ThreadLocalRandom.current().nextInt(fullRows) < COUNTS)
            .map(TableRow::partition)
            .distinct()
            .toList();
    for (Partition shard : sample) {
      AtomicLong count = new AtomicLong();
      keyspace.scan(Plan.of(shard.select())).forEachPage(page -> count.addAndGet(page.size()));
      if (count.get() >= fullRows) {
        String collection = (String) shard.key().get(0);
        fences.open(collection, known.apply(collection).segments() + 1);
      }
    }
  }

  private CompletableFuture<Boolean> isHeld(Layout layout, Name name) {
    return name.isHeld(
        pattern ->
            keyspace
                .lookUp(layout.plan(name.collection(), pattern), Integer.MAX_VALUE, null)
                .take(1, Room.endless(), row -> !layout.matches(List.of(row), pattern).isEmpty())
                .thenApply(rows -> !rows.isEmpty()));
  }

  /** Those of the triples that no layout in use holds. */
  private Set<StoredClaim> absent(Set<StoredClaim> rows) {
    Set<StoredClaim> absent = new HashSet<>(rows);
    sides.forEach(side -> absent.removeAll(side.stamps(absent).keySet()));
    return absent;
  }

  private List<Layout> layouts() {
    return sides.stream().map(TableEngine::layout).toList();
  }
}
