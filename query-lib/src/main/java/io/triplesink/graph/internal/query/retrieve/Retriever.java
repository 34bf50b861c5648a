package io.triplesink.graph.internal.query.retrieve;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.query.CitedLookups;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.query.search.HeldNames;
import io.triplesink.graph.internal.query.search.Mentions;
import io.triplesink.graph.internal.query.search.Scores;
import io.triplesink.graph.internal.query.search.Searcher;
import io.triplesink.graph.internal.query.traverse.OrderedLookups;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.model.Retrieval;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * One retrieval: it finds the entities that a question names, walks out from them, and cites the
 * best triples.
 */
public final class Retriever {
  public static final int MOST_SEEDS = 100;
  public static final int MOST_TRIPLES = 1000;

  private static final int MOST_MENTIONS = 100;
  private static final int SOURCES_OF_A_TRIPLE = 10;
  private static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";
  private static final Comparator<Triple> BY_CELLS =
      Comparator.comparing(Triple::s).thenComparing(Triple::p).thenComparing(Triple::o);

  private final Reader reader;
  private final String collection;
  private final Mentions question;
  private final Edges edges;
  private final HeldNames names;
  private final Map<String, BitSet> words = new HashMap<>();

  private Retriever(Reader reader, String collection, Mentions question) {
    this.reader = reader;
    this.collection = collection;
    this.question = question;
    this.names = question.names();
    this.edges = new Edges(new CitedLookups(reader, collection, names.known()), this::wordsOf);
  }

  public static Retrieval retrieve(
      Searcher searcher,
      Sources sources,
      String collection,
      String question,
      List<String> seeds,
      int limit) {
    Reader.check(collection, limit, MOST_TRIPLES);
    if (seeds.size() > MOST_SEEDS) {
      throw new IllegalArgumentException(
          "there are " + seeds.size() + " seeds, over the limit of " + MOST_SEEDS);
    }
    if (question.isBlank() && seeds.isEmpty()) {
      throw new IllegalArgumentException("give a question, or some seeds");
    }
    return new Retriever(searcher.reader(), collection, searcher.mentions(collection, question))
        .run(seeds, limit, sources);
  }

  private Retrieval run(List<String> given, int limit, Sources sources) {
    Map<String, Double> seeds = seeds(given.stream().map(names.known()::main).toList());
    Map<Triple, Double> best =
        Ranks.best(new Walk(edges, question, this::wordsOf, limit).from(seeds), limit, BY_CELLS);
    Map<Triple, List<String>> cited = edges.sourcesOf(best.keySet(), SOURCES_OF_A_TRIPLE, sources);
    Map<String, Double> documents = new HashMap<>();
    List<Retrieval.Fact> facts = new ArrayList<>();
    best.forEach(
        (triple, score) -> {
          List<String> own = requireNonNull(cited.get(triple));
          own.forEach(source -> documents.merge(source, score, Double::sum));
          facts.add(
              new Retrieval.Fact(triple.s(), triple.p(), triple.o(), own, Scores.rounded(score)));
        });
    return new Retrieval(
        ranked(seeds, Retrieval.Entity::new),
        facts,
        ranked(documents, Retrieval.Source::new),
        labels(best.keySet()));
  }

  /**
   * The longest runs of words that name an entity, and the caller's seeds, as heavy as the best of
   * those.
   */
  private Map<String, Double> seeds(List<String> given) {
    Map<String, Double> seeds = new TreeMap<>();
    List<Mentions.Mention> open = new ArrayList<>(held());
    do {
      // The names within a longer one are read only if that turns out to name no entity.
      List<Mentions.Mention> longest =
          open.stream()
              .filter(each -> open.stream().noneMatch(other -> each.span().isWithin(other.span())))
              .toList();
      edges.read(
          Stream.concat(given.stream(), longest.stream().map(each -> names.cellOf(each.name())))
              .toList());
      open.removeAll(longest);
      for (Mentions.Mention mention :
          longest.stream().filter(each -> isEntity(each.name())).toList()) {
        seeds.merge(names.cellOf(mention.name()), Math.pow(weight(mention), 2), Math::max);
        open.removeIf(inner -> inner.span().isWithin(mention.span()));
      }
    } while (!open.isEmpty());
    if (!given.stream().allMatch(edges::hasReached)) {
      throw new IllegalArgumentException(
          "the seeds' first triples take over "
              + (Edges.BYTES_FOR_ALL >> 20)
              + " MiB: give fewer seeds");
    }
    double most = seeds.values().stream().max(Comparator.naturalOrder()).orElse(1.0);
    given.stream().filter(cell -> !edges.of(cell).isEmpty()).forEach(cell -> seeds.put(cell, most));
    double sum = seeds.values().stream().mapToDouble(Double::doubleValue).sum();
    seeds.replaceAll((cell, weight) -> weight / sum);
    return seeds;
  }

  /**
   * The heaviest mentions, without the labels and aliases that no triple gives. Those lend their
   * words to their cells.
   */
  private List<Mentions.Mention> held() {
    List<Mentions.Mention> all =
        question.all().stream()
            .sorted(
                Comparator.comparingDouble(this::weight)
                    .reversed()
                    .thenComparing(each -> each.name().cell()))
            .toList();
    // The limit comes after the check, so that hidden names take no place.
    List<Mentions.Mention> held =
        Chunks.of(all, MOST_MENTIONS).stream().flatMap(this::held).limit(MOST_MENTIONS).toList();
    held.stream()
        .filter(each -> isLent(each.name()))
        .forEach(each -> wordsOf(names.cellOf(each.name())).or(each.span().places()));
    return held;
  }

  /** With no view, reading an entity's own name will show whether it is there. */
  private Stream<Mentions.Mention> held(List<Mentions.Mention> some) {
    List<CompletableFuture<Boolean>> checks =
        some.stream()
            .map(Mentions.Mention::name)
            .map(
                name ->
                    isLent(name) || !reader.view().isWhole()
                        ? names.isHeld(name)
                        : completedFuture(true))
            .toList();
    Iterator<Boolean> isHeld = Futures.await(Futures.all(checks)).iterator();
    return some.stream().filter(any -> isHeld.next());
  }

  private boolean isEntity(Name name) {
    return isLent(name) || edges.of(name.cell()).stream().anyMatch(name::isBroughtBy);
  }

  private boolean isLent(Name name) {
    return name.isLabel() || names.isAlias(name);
  }

  private double weight(Mentions.Mention mention) {
    return question.weight(mention.span().places());
  }

  private BitSet wordsOf(String cell) {
    return words.computeIfAbsent(
        cell,
        first ->
            cell.length() > Name.LONGEST
                ? new BitSet()
                : question.placesIn(new Name(collection, cell, "", "").text()));
  }

  private Map<String, String> labels(Set<Triple> triples) {
    Map<String, String> labels = new HashMap<>();
    OrderedLookups.<List<Triple>>run(
        triples.stream()
            .flatMap(each -> Stream.of(each.s(), each.p(), each.o()))
            .distinct()
            .filter(cell -> Term.Iri.isBare(cell) || cell.startsWith("<") || cell.startsWith("_:"))
            .map(cell -> new TriplePattern(cell, LABEL, null))
            .toList(),
        (pattern, room) -> reader.first(collection, pattern, 1, room),
        found -> {
          found.stream()
              .filter(label -> label.o().length() <= Name.LONGEST)
              .forEach(label -> labels.put(label.s(), label.o()));
          return true;
        });
    return labels;
  }

  private static <T> List<T> ranked(
      Map<String, Double> weights, BiFunction<String, Double, T> scored) {
    return Ranks.best(weights, weights.size(), Comparator.naturalOrder()).entrySet().stream()
        .map(each -> scored.apply(each.getKey(), Scores.rounded(each.getValue())))
        .toList();
  }
}
