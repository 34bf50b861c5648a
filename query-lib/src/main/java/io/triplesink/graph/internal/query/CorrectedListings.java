package io.triplesink.graph.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.view.Corrections;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Page;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pages and streams that follow a collection's corrections. They read a pattern's spellings one
 * after another.
 */
record CorrectedListings(CorrectedLookups lookups) {
  private static final Pattern CURSOR = Pattern.compile("(?s)names~(\\w+)~(\\d{1,6})~(.*)");

  /** A spelling, and the cursor within it unless it is still to begin. */
  private record Place(int spelling, @Nullable String cursor) {}

  CompletableFuture<Page> page(
      TriplePattern pattern, int size, @Nullable String cursor, Room room) {
    List<TriplePattern> spellings = lookups.known().spellings(pattern);
    Place from = parse(spellings, cursor);
    if (spellings.size() > 1 && cursor == null) {
      return lookups
          .spelled(pattern, size + 1, room)
          .thenApplyAsync(
              parts ->
                  whole(pattern, parts, size, room)
                      .orElseGet(() -> fill(spellings, from, size, null, room)),
              CorrectionCache.THREADS);
    }
    return read(spellings, from, size, room)
        .thenCompose(
            first ->
                spellings.size() == 1 && lookups.known().leaves(first.triples())
                    ? completedFuture(first)
                    : CompletableFuture.supplyAsync(
                        () -> fill(spellings, from, size, first, room), CorrectionCache.THREADS));
  }

  /** Most entities fit one page, for which their spellings can be read side by side. */
  private Optional<Page> whole(
      TriplePattern pattern, List<List<Triple>> parts, int size, Room room) {
    List<Triple> shown = lookups.shown(parts);
    return room.isSpent()
            || shown.size() > size
            || parts.stream().anyMatch(part -> part.size() > size)
        ? Optional.empty()
        : Optional.of(
            new Page(shown, null, lookups.stored().layout().serving(pattern.lookup()).name()));
  }

  /**
   * A cursor comes only at the end of a stored page, so one that has too many facts is read again,
   * shorter.
   */
  private Page fill(
      List<TriplePattern> spellings, Place from, int size, @Nullable Page first, Room room) {
    List<Triple> facts = new ArrayList<>();
    Place at = from;
    Page page = first != null ? first : Futures.await(read(spellings, at, size, room));
    while (true) {
      List<Triple> triples = page.triples();
      List<Boolean> stand = lookups.stand(triples);
      int[] standing = IntStream.range(0, triples.size()).filter(stand::get).toArray();
      int wanted = size - facts.size();
      int next;
      if (standing.length > wanted) {
        next = standing[wanted];
      } else {
        Arrays.stream(standing).forEach(i -> facts.add(lookups.known().read(triples.get(i))));
        at = new Place(at.spelling() + (page.cursor() == null ? 1 : 0), page.cursor());
        if (facts.size() == size || at.spelling() == spellings.size() || room.isSpent()) {
          return new Page(facts, text(spellings, at), page.table());
        }
        next =
            Math.min(
                StoreSettings.MAX_PAGE,
                Math.max(size - facts.size(), 2 * (triples.size() - standing.length)));
      }
      lookups.stored().view().checkOpen();
      page = Futures.await(read(spellings, at, next, room));
    }
  }

  private CompletableFuture<Page> read(
      List<TriplePattern> spellings, Place at, int size, Room room) {
    return lookups
        .stored()
        .page(lookups.collection(), spellings.get(at.spelling()), size, at.cursor(), room);
  }

  Stream<Triple> stream(TriplePattern pattern, @Nullable String cursor) {
    List<TriplePattern> spellings = lookups.known().spellings(pattern);
    Place from = parse(spellings, cursor);
    return standing(
            IntStream.range(from.spelling(), spellings.size())
                .mapToObj(
                    at ->
                        lookups.stored().stream(
                            lookups.collection(),
                            spellings.get(at),
                            at == from.spelling() ? from.cursor() : null)),
            each -> each)
        .map(lookups.known()::read);
  }

  /** The items of some streams, in turn, whose stored triples stand for their facts. */
  <T> Stream<T> standing(Stream<Stream<T>> parts, Function<T, Triple> triple) {
    if (lookups.known().equals(Corrections.NONE)) {
      return parts
          .findFirst()
          .orElseThrow()
          .filter(each -> !Correction.isReserved(triple.apply(each)));
    }
    Runs<T> runs = new Runs<>(parts.iterator(), each -> triple.apply(each).o().length());
    return Stream.generate(runs::next)
        .takeWhile(run -> !run.isEmpty())
        .flatMap(
            run -> {
              lookups.stored().view().checkOpen();
              List<Triple> distinct = run.stream().map(triple).distinct().toList();
              List<Boolean> stand = lookups.stand(distinct);
              Set<Triple> kept =
                  IntStream.range(0, distinct.size())
                      .filter(stand::get)
                      .mapToObj(distinct::get)
                      .collect(toSet());
              return run.stream().filter(each -> kept.contains(triple.apply(each)));
            });
  }

  private static @Nullable String text(List<TriplePattern> spellings, Place at) {
    return spellings.size() == 1 || at.spelling() == spellings.size()
        ? at.cursor()
        : String.join(
            "~",
            "names",
            digest(spellings),
            Integer.toString(at.spelling()),
            requireNonNullElse(at.cursor(), ""));
  }

  private static Place parse(List<TriplePattern> spellings, @Nullable String cursor) {
    Matcher parts = CURSOR.matcher(requireNonNullElse(cursor, ""));
    if (cursor == null || (spellings.size() == 1 && !parts.matches())) {
      return new Place(0, cursor);
    }
    if (!parts.matches()
        || !parts.group(1).equals(digest(spellings))
        || Integer.parseInt(parts.group(2)) >= spellings.size()) {
      throw new IllegalArgumentException(
          "the cursor belongs to another lookup, or the entity's aliases have changed: start the lookup again");
    }
    return new Place(
        Integer.parseInt(parts.group(2)), parts.group(3).isEmpty() ? null : parts.group(3));
  }

  private static String digest(List<TriplePattern> spellings) {
    return Long.toHexString(
        UUID.nameUUIDFromBytes(spellings.toString().getBytes(UTF_8)).getMostSignificantBits());
  }
}
