package io.triplesink.graph.internal.engine.sharded;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.engine.sharded.ShardedMarkers.Grain;
import io.triplesink.graph.internal.toolkit.cql.Chunks;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.TriplePattern;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the sharded layout has a pattern's matches, and a source's claims. */
record ShardedPlans(ShardedLayout layout) {
  private static final int KEYS_IN_A_READ = 16;

  Optional<Plan> pastPredicate(String collection, String subject, String predicate) {
    Filter later = Filter.after(layout.hashed(CellKey.of(predicate)));
    ShardedMarkers markers = new ShardedMarkers(layout, List.of(), Grain.TRIPLES, later);
    Select home =
        markers.matching(home(layout.tables().get(0), collection, CellKey.of(subject)), 0);
    List<Select> markerAndRest =
        Stream.of(Filter.is(""), later)
            .flatMap(keys -> home.narrowed("second", keys).stream())
            .toList();
    return Optional.of(new Plan("", markerAndRest, true, markers));
  }

  Plan bySource(SourceName source, TriplePattern pattern) {
    return under(
        range(source), hashed(known(Stream.of(pattern.s(), pattern.o()))), Grain.CLAIM_KEYS);
  }

  /** The sources that have one home are read together. */
  Stream<Plan> bySources(Collection<SourceName> sources) {
    Map<String, List<String>> names =
        sources.stream()
            .collect(
                groupingBy(
                    SourceName::collection,
                    Collectors.mapping(SourceName::source, Collectors.toList())));
    return names.entrySet().stream()
        .flatMap(each -> byHome(each.getKey(), each.getValue()))
        .map(listed -> under(listed, List.of(), Grain.CLAIMS_AND_MARKERS));
  }

  Plan ofSources(Plan all, Collection<String> names) {
    Select any = all.parts().get(0);
    String collection = (String) requireNonNull(any.fixed().get("collection"));
    return all.with(byHome(collection, names).map(each -> each.reading(any.extent())).toList());
  }

  Select range(SourceName source) {
    return home(
        layout.tables().get(ShardedLayout.BY_SOURCE),
        source.collection(),
        CellKey.whole(source.source()));
  }

  Plan plan(String collection, TriplePattern pattern, Grain grain) {
    int first =
        switch (pattern.lookup()) {
          case ALL, S, SP, SPO -> 0;
          case P, PO -> 1;
          case O, OS -> 2;
        };
    List<@Nullable String> cells = Arrays.asList(pattern.s(), pattern.p(), pattern.o());
    List<CellKey> known = known(IntStream.range(first, first + 3).mapToObj(i -> cells.get(i % 3)));
    Table table = layout.tables().get(first);
    return known.isEmpty()
        ? everyShard(table, collection, grain)
        : under(
            home(table, collection, known.get(0)), hashed(known.subList(1, known.size())), grain);
  }

  /** The rows under one first key that have some further keys. */
  Plan under(Select home, List<String> further, Grain grain) {
    ShardedMarkers markers = new ShardedMarkers(layout, further, grain);
    return new Plan(grain.name(home.table()), List.of(markers.matching(home, 0)), true, markers);
  }

  Plan everyShard(Table table, String collection, Grain grain) {
    ShardedMarkers markers = new ShardedMarkers(layout, List.of(), grain);
    Select all = markers.matching(new Select(table, Map.of("collection", collection)), 0);
    List<Select> parts =
        Chunks.of(layout.codes(), KEYS_IN_A_READ).stream()
            .map(some -> all.narrowed("shard", new Filter.OneOf(some)).orElseThrow())
            .toList();
    return new Plan(grain.name(table), parts, true, markers);
  }

  /** The home rows of some sources, in order. */
  private Stream<Select> byHome(String collection, Collection<String> names) {
    Map<String, List<String>> homes =
        names.stream()
            .sorted(Filter::compare)
            .collect(
                groupingBy(
                    name -> layout.code(CellKey.whole(name).hash()),
                    TreeMap::new,
                    Collectors.toList()));
    return homes.entrySet().stream()
        .flatMap(
            home -> {
              Select shard =
                  new Select(
                      layout.tables().get(ShardedLayout.BY_SOURCE),
                      Map.of("collection", collection, "shard", home.getKey()));
              return Chunks.of(home.getValue(), KEYS_IN_A_READ).stream()
                  .flatMap(some -> shard.narrowed("first", new Filter.OneOf(some)).stream());
            });
  }

  private static List<CellKey> known(Stream<@Nullable String> cells) {
    return cells.takeWhile(Objects::nonNull).map(CellKey::of).toList();
  }

  private Select home(Table table, String collection, CellKey first) {
    return new Select(
        table,
        Map.of(
            "collection", collection, "shard", layout.code(first.hash()), "first", first.text()));
  }

  private List<String> hashed(List<CellKey> keys) {
    return keys.stream().map(layout::hashed).toList();
  }
}
