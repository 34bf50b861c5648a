package io.triplesink.graph.testing;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.plain.PlainEngine;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A layout unlike any of the product's: other column names, a column that is not text, a manifest
 * in several partitions, and lookups that have to filter.
 */
public record BucketLayout() implements Layout {
  private static final int BUCKETS = 3;
  private static final Table FACTS =
      new Table(
          "facts",
          Table.Role.MANIFEST,
          "bucket int, graph, head, link, tail",
          Key.of("graph, bucket int", "head, link, tail"));
  private static final Table MENTIONS =
      new Table(
          "mentions",
          Table.Role.INDEX,
          "tail, link, head, graph",
          Key.of("tail, graph", "link, head"));

  public static Optional<Layout> named(String name) {
    return Optional.<Layout>of(new BucketLayout())
        .filter(any -> name.equals("buckets") || name.equals(FACTS.name()));
  }

  @Override
  public String name() {
    return "buckets";
  }

  @Override
  public TableEngine open(Keyspace keyspace) {
    return new PlainEngine(keyspace, this);
  }

  @Override
  public List<Table> tables() {
    return List.of(FACTS, MENTIONS);
  }

  @Override
  public List<TableRow> rows(StoredClaim quad, Predicate<Table> wanted) {
    Triple t = quad.triple();
    return Stream.of(
            new TableRow(FACTS, List.of(bucket(t.s()), quad.collection(), t.s(), t.p(), t.o())),
            new TableRow(MENTIONS, List.of(t.o(), t.p(), t.s(), quad.collection())))
        .filter(row -> wanted.test(row.table()))
        .toList();
  }

  @Override
  public StoredClaim decode(TableRow row) {
    List<Object> cells = row.valuesOf(Column.list("graph, head, link, tail"));
    return new StoredClaim(
        (String) cells.get(0),
        new Triple((String) cells.get(1), (String) cells.get(2), (String) cells.get(3)));
  }

  @Override
  public Plan plan(String collection, TriplePattern pattern) {
    Lookup lookup = pattern.lookup();
    if (pattern.o() != null) {
      return new Plan(
          "MENTIONS",
          List.of(new Select(MENTIONS, Map.of("graph", collection, "tail", pattern.o()))),
          lookup == Lookup.O);
    }
    List<Select> parts =
        pattern.s() == null
            ? partitions(collection).stream().map(Partition::select).toList()
            : List.of(
                new Select(
                    FACTS,
                    Map.of(
                        "graph", collection, "bucket", bucket(pattern.s()), "head", pattern.s())));
    return new Plan("FACTS", parts, pattern.p() == null);
  }

  @Override
  public List<Partition> partitions(String collection) {
    return IntStream.range(0, BUCKETS)
        .mapToObj(bucket -> new Partition(FACTS, List.of(collection, bucket)))
        .toList();
  }

  private static int bucket(String subject) {
    return Math.floorMod(subject.hashCode(), BUCKETS);
  }
}
