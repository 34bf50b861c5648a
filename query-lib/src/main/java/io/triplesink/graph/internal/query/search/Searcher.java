package io.triplesink.graph.internal.query.search;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.words.WordFence;
import io.triplesink.graph.internal.engine.words.WordFences;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds cells by their words, and tells how far a keyspace is indexed. */
public record Searcher(Schema schema, Reader reader, CommonWords common) {
  public boolean isIndexed() {
    return Futures.await(schema.recent()).migration().has(Fact.SEARCH_READY)
        || schema.current().migration().has(Fact.SEARCH_READY);
  }

  /** The collections whose triples from before the index are not yet in it. */
  public List<String> unindexed() {
    return isIndexed() ? new WordFences(schema.keyspace()).unfilled() : List.of();
  }

  /** Whether all of a collection is in the index. */
  public boolean covers(String collection) {
    Keys.check(collection);
    return isIndexed()
        && !lacksSome(collection, new WordFences(schema.keyspace()).lookUp(collection));
  }

  /** A view must not learn of a collection in which it sees nothing. */
  private boolean lacksSome(String collection, WordFence fence) {
    return fence.unfilled() && (reader.view().isWhole() || reader.showsAny(collection));
  }

  public List<Match> search(String collection, String words, int limit) {
    Reader.check(collection, limit, StoreSettings.MAX_MATCHES);
    List<Question> readings = Question.readings(words);
    Postings postings = postings(collection);
    HeldNames names = HeldNames.of(reader, collection);
    List<Question.Answer> all = new ArrayList<>();
    readings.forEach(question -> all.addAll(new Search(names, postings, question, limit).run()));
    Set<String> cells = new HashSet<>();
    List<Question.Answer> best =
        readings.isEmpty()
            ? List.of()
            : all.stream()
                .sorted(readings.get(0).bestFirst())
                .filter(each -> cells.add(names.cellOf(each.name())))
                .limit(limit)
                .toList();
    if (best.isEmpty() && !readings.isEmpty() && postings.unfilled()) {
      requireCovered(collection);
    }
    return schema
        .keyspace()
        .cql()
        .forEach(
            best,
            each ->
                reader
                    .first(collection, new TriplePattern(null, names.cellOf(each.name()), null), 1)
                    .thenApply(
                        uses ->
                            new Match(
                                names.cellOf(each.name()),
                                each.text(),
                                Scores.rounded(each.score()),
                                !uses.isEmpty())));
  }

  /** The names that are runs of a question's words. */
  public Mentions mentions(String collection, String question) {
    Question.checkLength(question);
    Postings postings = postings(collection);
    if (postings.unfilled()) {
      requireCovered(collection);
    }
    return new Mentions(postings, question, HeldNames.of(reader, collection), common);
  }

  private Postings postings(String collection) {
    if (!isIndexed()) {
      schema.current().requireKeyspace();
      throw new GraphException(
          "keyspace " + schema.name() + " has no word index. To build it, run: triplesink index");
    }
    WordFence fence = new WordFences(schema.keyspace()).lookUp(collection);
    return new Postings(schema.keyspace(), collection, fence.segments(), fence.unfilled());
  }

  private void requireCovered(String collection) {
    if (!covers(collection)) {
      throw refusal(
          "collection %s has triples from before the word index, which are not yet in it. Run: triplesink index",
          Printable.quoted(collection));
    }
  }
}
