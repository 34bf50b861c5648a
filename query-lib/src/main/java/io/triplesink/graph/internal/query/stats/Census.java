package io.triplesink.graph.internal.query.stats;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Counts a small collection, and estimates a large one from the triples of a known share of its
 * subjects: those in its first shards, or those in the first part of the ring.
 */
public final class Census {
  /** The most triples that are sure to be counted one by one. */
  public static final int EXACT_TRIPLES = 50_000;

  /** For the sample of a larger collection. What is to be counted is, however long that takes. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  private static final int PAGE = 1000;
  private static final long PAGE_BYTES = 4 << 20;

  /**
   * The rows that are read round the ring, for each that is wanted, since others' lie there too.
   */
  private static final int MOST_READ = 10;

  private final Keyspace keyspace;

  private final Reader reader;
  private final Layout layout;
  private final String collection;
  private final int exactTriples;
  private long due;

  public Census(Keyspace keyspace, Reader reader, String collection, int exactTriples) {

    this.keyspace = keyspace;

    this.reader = reader;
    this.layout = reader.layout();
    this.collection = collection;
    this.exactTriples = exactTriples;
  }

  public Stats take(Stream<String> sourceNames) {
    Count sources = count(sourceNames.iterator());
    Iterator<Triple> rest = reader.standing(collection, inOrder()).iterator();
    TripleCounts first = new TripleCounts();
    Triple last = null;
    while (rest.hasNext() && (last == null || first.size() < exactTriples)) {
      last = rest.next();
      first.add(last);
    }
    if (last == null || !rest.hasNext()) {
      return first.exactly(sources);
    }
    due = System.nanoTime() + TIME_LIMIT.toNanos();
    return layout.serving(Lookup.S).isIndex()
        ? fromRing(first, sources)
        : fromShards(first, last, rest, sources);
  }

  /** A sample has to be whole shards, so these are not read side by side. */
  private Stream<Triple> inOrder() {
    Iterable<List<TableRow>> pages = () -> reader.inOrder(layout, collection, PAGE);
    return StreamSupport.stream(pages.spliterator(), false)
        .flatMap(rows -> layout.matches(rows, TriplePattern.ANY).stream())
        .map(StoredClaim::triple);
  }

  /** Goes on to the end of a shard, which for a layout with one is the end of the collection. */
  private Stats fromShards(TripleCounts first, Triple last, Iterator<Triple> rest, Count sources) {
    Partition shard = home(last);
    while (rest.hasNext() && isInTime()) {
      Triple next = rest.next();
      if (!home(next).equals(shard)) {
        return first.asShare(shareUpTo(shard), sources);
      }
      first.add(next);
    }
    return rest.hasNext() ? first.asShare(shareUpTo(shard), sources) : first.exactly(sources);
  }

  private Partition home(Triple triple) {
    Select home = bySubject(triple);
    return new Partition(home.table(), values(home, home.table().key().partition()));
  }

  private double shareUpTo(Partition shard) {
    List<Partition> shards =
        layout.partitions(collection).stream()
            .filter(each -> each.table().equals(shard.table()))
            .toList();
    return (shards.indexOf(shard) + 1.0) / shards.size();
  }

  /** The manifest is in order of text, so its first triples are no sample. */
  private Stats fromRing(TripleCounts first, Count sources) {
    Rows ring = keyspace.scan(Plan.whole(layout.serving(Lookup.S)));
    TripleCounts sample = new TripleCounts();
    Predicate<Triple> isFact = reader.shown(collection);
    StoredClaim before = null;
    long read = 0;
    do {
      for (TableRow row : Futures.await(ring.take(PAGE, new Room(PAGE_BYTES)))) {
        StoredClaim stored = layout.decode(row);
        if (stored.collection().equals(collection)
            && reader.view().shows(stored)
            && isFact.test(stored.triple())
            && isUnderItsSubject(row, stored.triple())
            && (before == null || !before.triple().equals(stored.triple()))) {
          sample.add(stored.triple());
          before = stored;
        }
      }
      read += PAGE;
    } while (ring.position() != null
        && sample.size() < exactTriples / 2
        && read < (long) MOST_READ * exactTriples
        && isInTime());
    double share =
        Optional.ofNullable(ring.position())
            .map(Position::token)
            .map(at -> at / 0x1p64 + 0.5)
            .orElse(1.0);
    return sample.size() / share > first.size()
        ? sample.asShare(share, sources)
        : first.asShare(1, sources);
  }

  /** A table may keep a triple under each of its cells. */
  private boolean isUnderItsSubject(TableRow row, Triple triple) {
    Select select = bySubject(triple);
    List<Column> fixed = row.table().columns().stream().filter(select::fixes).toList();
    return row.valuesOf(fixed).equals(values(select, fixed));
  }

  /** Each name costs a lookup, so past some this gives how many there are at least. */
  private Count count(Iterator<String> names) {
    long count = 0;
    for (; names.hasNext() && count < exactTriples / 5; names.next()) {
      count++;
    }
    return new Count(count, names.hasNext());
  }

  private boolean isInTime() {
    return System.nanoTime() - due < 0;
  }

  private Select bySubject(Triple triple) {
    return layout.plan(collection, new TriplePattern(triple.s(), null, null)).parts().get(0);
  }

  private static List<Object> values(Select select, List<Column> fixed) {
    return fixed.stream().map(column -> requireNonNull(select.fixed().get(column.name()))).toList();
  }
}
