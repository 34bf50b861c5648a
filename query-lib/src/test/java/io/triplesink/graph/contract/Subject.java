package io.triplesink.graph.contract;

import static io.triplesink.graph.Shared.DB;
import static java.util.stream.Collectors.joining;

import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.engine.sharded.ShardedLayout;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.testing.BucketLayout;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the contract is held against: one engine, or a pair in the middle of a migration. */
record Subject(List<Layout> layouts) {

  static Stream<Subject> engines() {
    return Database.engines().stream().map(each -> new Subject(List.of(each)));
  }

  /**
   * Without {@code -Pslow}, only the usual moves: from the legacy table, and on to shards and more
   * shards.
   */
  static Stream<Subject> pairs() {
    Layout shards = ShardedLayout.of(3);
    Stream<List<Layout>> usual =
        Stream.of(
            List.of(PlainLayout.LEGACY, PlainLayout.FOUR_TABLE),
            List.of(PlainLayout.FOUR_TABLE, shards),
            List.of(ShardedLayout.of(2), shards));
    Stream<List<Layout>> all =
        Stream.concat(Stream.of(PlainLayout.LEGACY), Database.engines().stream())
            .flatMap(
                from ->
                    Database.engines().stream()
                        .filter(to -> isWorthPairing(from, to))
                        .map(to -> List.of(from, to)));
    return (Database.SLOW ? Stream.concat(usual, all) : usual).distinct().map(Subject::new);
  }

  static Stream<Subject> all() {
    return Stream.concat(engines(), pairs());
  }

  static Stream<Subject> withSources() {
    return all().filter(Subject::keepsSources);
  }

  static Stream<Subject> sourcedEngines() {
    return engines().filter(Subject::keepsSources);
  }

  boolean keepsSources() {
    return layouts.stream().allMatch(SourcedLayout.class::isInstance);
  }

  /** A new keyspace that has only the first layout. */
  String createFirst() {
    Layout first = layouts.get(0);
    if (first.equals(PlainLayout.LEGACY)) {
      String keyspace = DB.legacyKeyspace();
      Database.store(DB.session(), keyspace, Database.LAYOUTS, Map.of("write.mode", "dual"))
          .prepare();
      return keyspace;
    }
    Table table = first.tables().get(0);
    String keyspace = DB.keyspaceWith(table.create("$." + table.name()));
    DB.store(keyspace).prepare();
    return keyspace;
  }

  /** A new keyspace in which all its layouts are in use. */
  String create() {
    String keyspace = createFirst();
    if (layouts.size() > 1) {
      DB.store(keyspace).migrator().start(layouts.get(1));
    }
    return keyspace;
  }

  /** Those that hold a triple with no source. */
  List<String> tables() {
    StoredClaim unsourced = new StoredClaim("c", Triples.of("s p o"));
    return Layout.tablesOf(layouts).stream()
        .filter(table -> table.takes(unsourced))
        .map(Table::label)
        .toList();
  }

  @Override
  public String toString() {
    return layouts.stream().map(Layout::name).collect(joining(" to "));
  }

  /** Every pair of the product's layouts. The tests' own goes only from and to the four tables. */
  private static boolean isWorthPairing(Layout from, Layout to) {
    List<Layout> pair = List.of(from, to);
    return !from.equals(to)
        && (!pair.contains(new BucketLayout()) || pair.contains(PlainLayout.FOUR_TABLE));
  }
}
