package io.triplesink.graph.internal.query.search;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.words.WordFence;
import io.triplesink.graph.internal.engine.words.WordFences;
import io.triplesink.graph.internal.query.Reader;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Match;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.List;

/** Finds cells by their words, and tells how far a keyspace is indexed. */
public record Searcher(Schema schema, Reader reader) {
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
    return isIndexed()
        && !lacksSome(collection, new WordFences(schema.keyspace()).lookUp(collection));
  }

  /** A view must not learn of a collection in which it sees nothing. */
  private boolean lacksSome(String collection, WordFence fence) {
    return fence.unfilled() && (reader.view().isWhole() || reader.showsAny(collection));
  }

  public List<Match> search(String collection, String words, int limit) {
    Reader.check(collection, limit, StoreSettings.MAX_MATCHES);
    Question question = new Question(words);
    if (!isIndexed()) {
      schema.current().requireKeyspace();
      throw new GraphException(
          "keyspace " + schema.name() + " has no word index. To build it, run: triplesink index");
    }
    if (!question.hasWords()) {
      return List.of();
    }
    WordFence fence = new WordFences(schema.keyspace()).lookUp(collection);
    Postings postings = new Postings(schema.keyspace(), collection, fence.segments());
    List<Question.Answer> best = new Search(reader, postings, question, limit).run();
    if (best.isEmpty() && lacksSome(collection, fence)) {
      throw refusal(
          "collection %s has triples from before the word index, which are not yet in it. Run: triplesink index",
          Printable.quoted(collection));
    }
    return best.stream().map(each -> new Match(each.name().cell(), each.text())).toList();
  }
}
