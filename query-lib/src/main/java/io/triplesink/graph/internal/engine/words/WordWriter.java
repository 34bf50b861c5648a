package io.triplesink.graph.internal.engine.words;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.claim.Stamps;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutations;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps the words of each name for as long as some triple has that name.
 *
 * <p>After an insert has landed, it reads the word fence and writes the words just above it. After
 * a removal, it raises that fence over all words, looks whether the name is still held, and if not
 * deletes its words at the fence. So either the insert's words are above that deletion, or the
 * removal saw the insert's triple. An insert that is not above the fence may have lost to a removal
 * that has already been followed, so it is read back, and if it lost, followed as a removal.
 *
 * @param sides during a migration there are two, and either may have a triple that the other lacks
 */
public record WordWriter(
    Keyspace keyspace, List<TableEngine> sides, WrittenNames written, int fullRows) {
  /** The rows at which a shard of the index is full, which are some tens of megabytes. */
  public static final int FULL_ROWS = 200_000;

  /** How many times a shard is counted, on average, while it fills. */
  private static final int COUNTS = 4;

  /** Writes every name again above a new fence, and then deletes all that is not above it. */
  public void rebuild(String collection, long atLeast, LongConsumer progress) {
    WordFence fence = raise(Map.of(collection, atLeast)).apply(collection);
    for (TableEngine side : sides) {
      Layout layout = side.layout();
      keyspace.scan(
          Stream.of(layout.plan(collection, TriplePattern.ANY)),
          page -> {
            Map<StoredClaim, Long> stored =
                Stamps.of(layout.decode(page).keySet(), any -> fence.stamp());
            add(Stamps.where(stored, (claim, at) -> claim.collection().equals(collection)));
            progress.accept(page.size());
          });
    }
    keyspace.delete(WordTable.partitions(collection, fence.segments()), fence.raised());
    fences().markFilled(collection);
  }

  /** Writes the words of some inserts, and takes back those of any that turn out to be gone. */
  void add(Map<StoredClaim, Long> inserts) {
    Set<String> collections = StoredClaim.collections(inserts.keySet());
    Function<String, WordFence> before = fences().read(collections);
    Set<Name> names = new HashSet<>();
    inserts.keySet().forEach(row -> Name.broughtBy(row.collection(), row.triple(), names::add));
    List<Name> fresh =
        names.stream().filter(name -> !written.has(name, before.apply(name.collection()))).toList();
    List<TableRow> rows = new ArrayList<>();
    for (Name name : fresh) {
      rows.addAll(WordTable.rows(name, before.apply(name.collection()).segments() - 1));
    }
    Mutations.Batch words = keyspace.mutations().inserts();
    rows.forEach(row -> words.accept(row, before.apply(row.text(0)).stamp()));
    keyspace.send(words.mutations());
    fresh.forEach(name -> written.add(name, before.apply(name.collection())));
    openSegmentsIfFull(rows, before);

    Function<String, WordFence> after = rows.isEmpty() ? before : fences().read(collections);
    Map<StoredClaim, Long> late =
        Stamps.where(inserts, (claim, stamp) -> stamp <= after.apply(claim.collection()).raised());
    sides.forEach(side -> late.keySet().removeAll(side.stamps(late.keySet()).keySet()));
    remove(late);
  }

  /** Deletes the words of the names that went with some triples. */
  void remove(Map<StoredClaim, Long> removals) {
    if (removals.isEmpty()) {
      return;
    }
    Map<Name, List<TableRow>> names = new HashMap<>();
    Function<String, WordFence> raised = raise(Stamps.highest(removals, StoredClaim::collection));

    Consumer<Name> note = name -> names.computeIfAbsent(name, key -> everywhere(key, raised));
    for (StoredClaim row : removals.keySet()) {
      // It may have been indexed by other cells than it was removed by.
      Set<Triple> aliases = new HashSet<>(Set.of(row.triple()));
      sides.forEach(side -> aliases.addAll(side.layout().foundBy(row)));
      for (Triple alias : aliases) {
        Name.keptBy(row.collection(), alias, note);
      }
    }
    names.values().removeIf(List::isEmpty);
    for (TableEngine side : sides) {
      List<Name> doubted = List.copyOf(names.keySet());
      List<Boolean> held = keyspace.cql().forEach(doubted, name -> isHeld(side, name));
      IntStream.range(0, held.size()).filter(held::get).forEach(i -> names.remove(doubted.get(i)));
    }
    Map<Name, Long> stamps =
        Stamps.of(names.keySet(), name -> raised.apply(name.collection()).raised());
    keyspace.send(keyspace.mutations().removals(stamps, name -> requireNonNull(names.get(name))));
  }

  /**
   * Raises each fence over all its words, and at least to a stamp. Returns the stamp that it set,
   * with the segments that any writer who read a lower one can have used.
   */
  private Function<String, WordFence> raise(Map<String, Long> atLeast) {
    Function<String, WordFence> before = fences().read(atLeast.keySet());
    Map<String, Long> stamps = new HashMap<>(atLeast);
    stamps.replaceAll((collection, stamp) -> Math.max(stamp, before.apply(collection).stamp()));
    fences().raise(stamps);
    Function<String, WordFence> after = fences().read(atLeast.keySet());
    return collection -> after.apply(collection).raisedTo(requireNonNull(stamps.get(collection)));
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
      keyspace.pages(Plan.of(shard.select())).forEach(page -> count.addAndGet(page.size()));
      if (count.get() >= fullRows) {
        String collection = (String) shard.key().get(0);
        fences().open(collection, known.apply(collection).segments() + 1);
      }
    }
  }

  private static CompletableFuture<Boolean> isHeld(TableEngine side, Name name) {
    return name.isHeld(pattern -> side.first(name.collection(), pattern, 1, Room.endless()));
  }

  private WordFences fences() {
    return new WordFences(keyspace);
  }
}
