package io.triplesink.graph.internal.query.search;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.failure.Failures;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.internal.engine.words.Name;
import io.triplesink.graph.internal.engine.words.WordTable;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the names that have a word, in one collection, which is {@code unfilled} if it has older
 * triples.
 */
record Postings(Keyspace keyspace, String collection, int segments, boolean unfilled) {
  /**
   * The first names in each of a word's shards.
   *
   * @param end the first term of which names may be missing, or null if these are all
   */
  record Slice(List<Posting> postings, @Nullable String end) {
    List<Name> names() {
      return postings.stream().map(Posting::name).toList();
    }

    boolean whole() {
      return end == null;
    }

    /** Whether it has every name with this term or an earlier one. */
    boolean covers(String term) {
      return end == null || Filter.compare(term, end) < 0;
    }
  }

  record Posting(String term, Name name) {}

  /** Up to {@code depth} names from each shard, among the terms that start with some text. */
  Slice startingWith(String start, int depth) {
    return Futures.await(read(start, depth));
  }

  CompletableFuture<Slice> read(String start, int depth) {
    Filter.Between terms =
        new Filter.Between(start, start + Character.toString(Character.MAX_CODE_POINT));
    List<CompletableFuture<Slice>> reads =
        IntStream.range(0, segments)
            .mapToObj(segment -> read(WordTable.shards(start, segment), terms, depth))
            .toList();
    return joined(reads);
  }

  private CompletableFuture<Slice> read(List<BigInteger> shards, Filter.Between terms, int depth) {
    Cql cql = keyspace.cql();
    int most = shards.size() * depth;
    String query =
        "SELECT shard, cell, predicate, object, term FROM %s WHERE collection = ? AND shard IN ? AND term >= ? AND term < ? PER PARTITION LIMIT ? LIMIT ?";
    return cql.prepareAsync(query.formatted(keyspace.nameOf(Bookkeeping.WORDS)))
        .thenApply(select -> select.bind(collection, shards, terms.from(), terms.to(), depth, most))
        // With a page that holds the limit, Cassandra reads the shards at the same time.
        .thenCompose(select -> cql.rows(select.setPageSize(most + 1)))
        .thenApply(rows -> slice(rows, depth))
        .exceptionallyCompose(
            thrown ->
                Failures.isTooManyTombstones(Failures.explain(thrown))
                    ? joined(shards.stream().map(one -> pastRemovals(one, terms, depth)).toList())
                    : CompletableFuture.failedFuture(thrown));
  }

  private Slice slice(List<Row> rows, int depth) {
    Map<Object, Integer> counts = new HashMap<>();
    List<Posting> names = new ArrayList<>();
    List<String> ends = new ArrayList<>();
    for (Row row : rows) {
      if (counts.merge(Objects.requireNonNull(row.getBigInteger(0)), 1, Integer::sum) == depth) {
        ends.add(Cql.text(row, 4));
      }
      names.add(
          new Posting(
              Cql.text(row, 4),
              new Name(collection, Cql.text(row, 1), Cql.text(row, 2), Cql.text(row, 3))));
    }
    return new Slice(names, ends.stream().min(Filter::compare).orElse(null));
  }

  private CompletableFuture<Slice> pastRemovals(BigInteger shard, Filter terms, int depth) {
    Select all = new Partition(Bookkeeping.WORDS, List.of(collection, shard)).select();
    Function<TableRow, Posting> name =
        row ->
            new Posting(
                row.text("term"),
                new Name(collection, row.text("cell"), row.text("predicate"), row.text("object")));
    return keyspace
        .first(Plan.of(all).narrowed("term", terms), depth, false)
        .thenApply(
            rows ->
                new Slice(
                    rows.stream().map(name).toList(),
                    rows.size() < depth ? null : rows.get(depth - 1).text("term")));
  }

  private static CompletableFuture<Slice> joined(List<CompletableFuture<Slice>> reads) {
    return Futures.all(reads)
        .thenApply(
            slices ->
                new Slice(
                    slices.stream().flatMap(slice -> slice.postings().stream()).toList(),
                    slices.stream()
                        .flatMap(slice -> Stream.ofNullable(slice.end()))
                        .min(Filter::compare)
                        .orElse(null)));
  }
}
