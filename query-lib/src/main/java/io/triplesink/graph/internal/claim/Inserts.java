package io.triplesink.graph.internal.claim;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.model.Triple;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The claims that one write inserts, each with its highest stamp, in the order of their coming. It
 * holds them as numbers and bytes, and makes a claim again whenever one is read. What a write asks
 * of all of them, it knows without reading any.
 */
public final class Inserts extends AbstractMap<StoredClaim, Long> {
  // A claim's numbers: the handles of its six texts, and then these.
  private static final int PROPERTIES = 5;
  private static final int STAMP = 6;
  private static final int HASH = 7;
  private static final int WIDTH = 8;
  private static final int PAGE_CLAIMS = 64;

  /** The stamps that a collection's claims have had. */
  private static final class Span {
    long lowest = Long.MAX_VALUE;
    long highest = Long.MIN_VALUE;
  }

  private final PackedTexts texts = new PackedTexts();
  private final List<long[]> pages = new ArrayList<>();
  private final Map<Integer, Spelling> spellings = new HashMap<>();
  private final Map<String, Span> spans = new HashMap<>();
  private int size;
  private boolean sourced;
  private boolean described;
  private boolean unusual;

  /** A hash table of the claims' places, counted from 1. */
  private int[] slots = new int[16];

  public static Inserts of(Map<StoredClaim, Long> claims) {
    if (claims instanceof Inserts same) {
      return same;
    }
    Inserts inserts = new Inserts();
    claims.forEach(inserts::add);
    return inserts;
  }

  /** Of two inserts of a claim at one stamp, the later gives it its properties. */
  public void add(StoredClaim claim, long stamp) {
    Span span = spans.computeIfAbsent(claim.collection(), first -> new Span());
    span.lowest = Math.min(span.lowest, stamp);
    span.highest = Math.max(span.highest, stamp);
    int slot = slotOf(claim);
    int place = slots[slot] == 0 ? append(claim, slot) : slots[slot] - 1;
    if (stamp >= number(place, STAMP)) {
      page(place)[start(place) + STAMP] = stamp;
      page(place)[start(place) + PROPERTIES] =
          claim.hasProperties() ? texts.add(claim.properties()) : PackedTexts.EMPTY;
      described |= claim.hasProperties();
    }
  }

  public Set<String> collections() {
    return Collections.unmodifiableSet(spans.keySet());
  }

  /** The highest stamp in each collection. */
  public Map<String, Long> highest() {
    Map<String, Long> highest = new HashMap<>();
    spans.forEach((collection, span) -> highest.put(collection, span.highest));
    return highest;
  }

  /** Those that are at or before a stamp of their collection's. Mostly there are none. */
  public Map<StoredClaim, Long> until(ToLongFunction<String> stamp) {
    return spans.entrySet().stream()
            .anyMatch(e -> e.getValue().lowest <= stamp.applyAsLong(e.getKey()))
        ? Stamps.where(this, (claim, at) -> at <= stamp.applyAsLong(claim.collection()))
        : Map.of();
  }

  public Inserts without(Set<StoredClaim> claims) {
    return claims.isEmpty() ? this : where((claim, stamp) -> !claims.contains(claim));
  }

  public Inserts where(BiPredicate<StoredClaim, Long> kept) {
    Inserts chosen = new Inserts();
    forEach(
        (claim, stamp) -> {
          if (kept.test(claim, stamp)) {
            chosen.add(claim, stamp);
          }
        });
    return chosen;
  }

  public boolean haveSources() {
    return sourced;
  }

  public boolean haveProperties() {
    return described;
  }

  /** Whether every layout holds their triples exactly. */
  public boolean fitEveryLayout() {
    return !unusual;
  }

  /** One claim in so many, at random. */
  public List<StoredClaim> sample(int oneIn) {
    return IntStream.range(0, size)
        .filter(place -> ThreadLocalRandom.current().nextInt(oneIn) == 0)
        .mapToObj(place -> claim(place, texts::text))
        .toList();
  }

  @Override
  public @Nullable Long get(@Nullable Object key) {
    int place = key instanceof StoredClaim claim ? slots[slotOf(claim)] : 0;
    return place == 0 ? null : number(place - 1, STAMP);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return get(key) != null;
  }

  @Override
  public void forEach(BiConsumer<? super StoredClaim, ? super Long> action) {
    LongFunction<String> reader = texts.reader();
    for (int place = 0; place < size; place++) {
      action.accept(claim(place, reader), number(place, STAMP));
    }
  }

  @Override
  public Set<Map.Entry<StoredClaim, Long>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Iterator<Map.Entry<StoredClaim, Long>> iterator() {
        LongFunction<String> reader = texts.reader();
        return IntStream.range(0, size)
            .mapToObj(place -> Map.entry(claim(place, reader), number(place, STAMP)))
            .iterator();
      }
    };
  }

  private int append(StoredClaim claim, int slot) {
    int place = size++;
    if (start(place) == 0) {
      pages.add(new long[PAGE_CLAIMS * WIDTH]);
    }
    long[] page = page(place);
    int at = start(place);
    page[at] = texts.add(claim.collection());
    page[at + 1] = texts.add(claim.triple().s());
    page[at + 2] = texts.add(claim.triple().p());
    page[at + 3] = texts.add(claim.triple().o());
    page[at + 4] = texts.add(claim.source());
    page[at + HASH] = claim.hashCode();
    if (claim.spelling() != null) {
      spellings.put(place, claim.spelling());
    }
    sourced |= claim.hasSource();
    unusual |= !Keys.fitsEveryLayout(claim.size(), claim.triple());
    slots[slot] = size;
    if (2 * size > slots.length) {
      growSlots();
    }
    return place;
  }

  private StoredClaim claim(int place, LongFunction<String> text) {
    long[] page = page(place);
    int at = start(place);
    return new StoredClaim(
        text.apply(page[at]),
        new Triple(text.apply(page[at + 1]), text.apply(page[at + 2]), text.apply(page[at + 3])),
        text.apply(page[at + 4]),
        spellings.isEmpty() ? null : spellings.get(place),
        text.apply(page[at + PROPERTIES]));
  }

  /** The slot that has a claim, or else the free one that it would get. */
  private int slotOf(StoredClaim claim) {
    int hash = claim.hashCode();
    int slot = firstSlot(hash);
    while (slots[slot] != 0
        && (number(slots[slot] - 1, HASH) != hash
            || !claim(slots[slot] - 1, texts::text).equals(claim))) {
      slot = (slot + 1) % slots.length;
    }
    return slot;
  }

  private void growSlots() {
    slots = new int[4 * slots.length];
    for (int place = 0; place < size; place++) {
      int slot = firstSlot((int) number(place, HASH));
      while (slots[slot] != 0) {
        slot = (slot + 1) % slots.length;
      }
      slots[slot] = place + 1;
    }
  }

  /** The hashes of numbered cells are close together, and would fill one run of slots. */
  private int firstSlot(int hash) {
    return (hash * StoredClaim.SPREAD) >>> Integer.numberOfLeadingZeros(slots.length - 1);
  }

  private long number(int place, int which) {
    return page(place)[start(place) + which];
  }

  private long[] page(int place) {
    return pages.get(place / PAGE_CLAIMS);
  }

  private static int start(int place) {
    return place % PAGE_CLAIMS * WIDTH;
  }
}
