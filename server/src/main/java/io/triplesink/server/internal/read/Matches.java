package io.triplesink.server.internal.read;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.server.internal.limit.Budget;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.jena.atlas.iterator.Iter;
import org.jspecify.annotations.Nullable;

/**
 * The matches of one pattern, as far as a query has read them. Once it holds them all, it answers
 * any narrower pattern too, by a hash table.
 */
public final class Matches {
  /** The fewest that a lookup asks for. */
  public static final int FIRST_PAGE = 100;

  /** Reading so many rows stops early if they weigh more than this on average. */
  private static final int HEAVY_ROW = 2048;

  private final Lookups lookups;
  private final Asked asked;
  private final Reading reading;
  private final List<Match> held = new ArrayList<>();
  private final Map<Lookup, Map<TriplePattern, List<Match>>> indexes = new EnumMap<>(Lookup.class);
  private Reads payer;

  /** Waits for the next page, or gives none if a read with other subjects has left this one out. */
  private @Nullable Supplier<Optional<Page>> coming;

  private @Nullable String cursor;
  private boolean whole;
  private boolean cutShort;

  private boolean wasReadThrough;
  private long bytes;
  private double spentOnParts;

  Matches(Lookups lookups, Asked asked, Reading reading) {
    this.lookups = lookups;
    this.asked = asked;
    this.reading = reading;
    this.payer = reading.otherReads();
    this.bytes = asked.weight();
  }

  /** Counts what it reads from now on there. */
  Matches paidBy(Reads reads) {
    payer = reads;
    return this;
  }

  public boolean isWhole() {
    return whole;
  }

  /** Whether a lookup has been begun. */
  public boolean isBegun() {
    return whole || coming != null || cutShort;
  }

  /** Whether a first read has shown that there is more. */
  public boolean isCutShort() {
    return cutShort;
  }

  public boolean isFor(TriplePattern cells) {
    return cells.equals(asked.cells());
  }

  /** What this query or an earlier one has found out. It reads nothing. */
  public Size size() {
    if (whole) {
      return new Size(held.size(), true);
    }
    Size earlier = reading.statistics().of(asked);
    return !cutShort || earlier.rows() >= atLeast().rows() ? earlier : atLeast();
  }

  /** Begins to read so many, unless it has them, and does not wait. */
  public void request(double rows) {
    begin(rows, size -> lookups.page(asked.cells(), size, cursor, reading.roomAhead()));
  }

  private void begin(double rows, IntFunction<Future<Page>> lookup) {
    if (coming == null && wants(rows)) {
      int size = (int) Math.max(FIRST_PAGE, Math.min(rows - held.size(), StoreSettings.MAX_PAGE));
      payer.addLookup();
      Future<Page> page = lookup.apply(size);
      coming = () -> Optional.of(Futures.await(page));
    }
  }

  /** Takes its first read from one of several subjects. */
  void expect(Future<Map<String, List<Triple>>> subjects) {
    payer.addLookup();
    coming =
        () ->
            Optional.ofNullable(Futures.await(subjects).get(asked.cells().s()))
                .map(all -> new Page(all, null, ""));
  }

  /** Waits for the read that is under way, and begins no other. */
  public Matches settle() {
    if (coming != null) {
      Optional<Page> page = coming.get();
      coming = null;
      page.ifPresentOrElse(this::hold, () -> payer.addTriples(FIRST_PAGE));
      cutShort = !whole;
      reading.settled();
    }
    return this;
  }

  /** Reads until it holds so many, or all, or as much as it may. */
  public Matches read(double rows) {
    IntFunction<Future<Page>> alone = size -> lookups.page(asked.cells(), size, cursor);
    begin(rows, alone);
    while (coming != null) {
      settle();
      begin(Budget.check(rows), alone);
    }
    return this;
  }

  /** Notes what a lookup of some of these matches has cost, in rows of a scan. */
  public void spentOnPart(double rows) {
    spentOnParts += rows;
  }

  /**
   * Reads them all if that costs no more than the lookups of their parts, past and coming. While
   * the size is not known, each try goes at least twice as far as the last.
   */
  public void readIfCheaperThan(double comingLookups) {
    double price = spentOnParts + comingLookups;
    Size size = size();
    if (price >= (size.exact() ? size.rows() : 2 * Math.max(size.rows(), FIRST_PAGE))) {
      read(price + 1);
    }
  }

  /** The matches of its own pattern or, if it is whole, of a narrower one. */
  public Iterator<Match> of(TriplePattern cells) {
    if (!isFor(cells)) {
      return among(cells).iterator();
    }
    // What is read to its end a second time is likely to be read a third.
    read(wasReadThrough ? Double.MAX_VALUE : FIRST_PAGE);
    String from = cursor;
    int first = held.size();
    Iterator<Match> inHand = IntStream.range(0, first).mapToObj(held::get).iterator();
    return from == null
        ? inHand
        : Iter.concat(inHand, Iter.flatMap(Iter.singletonIterator(from), at -> after(at, first)));
  }

  /** The size of what {@link #of} gives. */
  public Size sizeOf(TriplePattern cells) {
    return isFor(cells) ? size() : new Size(among(cells).size(), true);
  }

  long bytes() {
    return bytes;
  }

  private boolean wants(double rows) {
    boolean hasRoom = bytes < rows * HEAVY_ROW && bytes < Reading.MOST_FOR_ONE;
    return !whole && held.size() < rows && (hasRoom || cursor == null);
  }

  private Size atLeast() {
    return new Size(Math.max(held.size(), FIRST_PAGE), false);
  }

  private void hold(Page page) {
    long added = 0;
    for (Triple found : page.triples()) {
      Match match = new Match(found, asked.cells(), reading.phrases());
      held.add(match);
      added += match.weight(asked.cells());
    }
    bytes += added;
    cursor = page.cursor();
    whole = cursor == null;

    payer.addTriples(page.triples().size());
    reading.statistics().note(asked, whole ? size() : atLeast());
    reading.grew(asked, this, added);
  }

  /** These are passed on, and not held. */
  private Iterator<Match> after(String from, long before) {
    Reads reads = payer;
    reads.addLookup();
    Iterator<Triple> rest = lookups.after(asked.cells(), from);
    return new Iterator<>() {
      private long count = before;

      @Override
      public boolean hasNext() {
        if (rest.hasNext()) {
          return true;
        }
        wasReadThrough = true;
        reading.statistics().note(asked, new Size((double) count, true));
        return false;
      }

      @Override
      public Match next() {
        count++;
        reads.addTriples(1);
        return new Match(Budget.check(rest.next()), asked.cells(), reading.phrases());
      }
    };
  }

  private List<Match> among(TriplePattern cells) {
    if (held.size() <= FIRST_PAGE) {
      List<Match> fitting = new ArrayList<>(1);
      for (Match match : held) {
        if (match.fits(cells)) {
          fitting.add(match);
        }
      }
      return fitting;
    }
    return indexes
        .computeIfAbsent(cells.lookup(), kind -> index(cells))
        .getOrDefault(cells, List.of());
  }

  private Map<TriplePattern, List<Match>> index(TriplePattern like) {
    Map<TriplePattern, List<Match>> index = new HashMap<>(2 * held.size());
    held.forEach(
        match -> index.computeIfAbsent(match.like(like), key -> new ArrayList<>(1)).add(match));
    return index;
  }
}
