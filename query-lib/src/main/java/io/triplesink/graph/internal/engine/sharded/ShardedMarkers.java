package io.triplesink.graph.internal.engine.sharded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.triplesink.graph.internal.toolkit.rows.Column;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Markers;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Leads one lookup through the markers of the sharded layout. A marker has an empty third key, and
 * if its first cell alone is hot, an empty second key too.
 *
 * @param wanted the second and third keys, as far as the lookup fixes them
 * @param seconds the second keys that are read behind a marker
 */
record ShardedMarkers(ShardedLayout layout, List<String> wanted, Grain grain, Filter seconds)
    implements Markers {
  ShardedMarkers(ShardedLayout layout, List<String> wanted, Grain grain) {
    this(layout, wanted, grain, new Filter.Between("", null));
  }

  /** What a lookup gives once, by how many of the columns from the shard on tell those apart. */
  enum Grain {
    /** A marker stands for its first key as well as any row does, so it is not followed. */
    FIRST_KEYS(2),
    /** Enough to count triples: a long cell is left as its digest. */
    TRIPLE_KEYS(4),
    TRIPLES(4),
    /** Claims with their stamps, and without their properties. */
    CLAIM_KEYS(5),
    CLAIMS(5),
    CLAIMS_AND_MARKERS(5);

    private final int columns;

    Grain(int columns) {
      this.columns = columns;
    }

    boolean isOfClaims() {
      return columns == CLAIMS.columns;
    }

    Select.Extent extent() {
      if (this == CLAIMS) {
        return Select.Extent.STAMPED_ROWS;
      }
      return isOfClaims() ? Select.Extent.STAMPED_KEYS : Select.Extent.KEYS;
    }

    /** What a cursor calls a plan of this grain. */
    String name(Table table) {
      return this == TRIPLES ? table.name() : table.name() + "_" + columns;
    }
  }

  ShardedMarkers with(Grain other) {
    return new ShardedMarkers(layout, wanted, other, seconds);
  }

  /** Narrows a select to the wanted keys from one of them on, and to the markers over those. */
  Select matching(Select select, int from) {
    Select narrowed = select.reading(grain.extent());
    for (int i = from; i < wanted.size(); i++) {
      Filter keyOrMarker = new Filter.OneOf(List.of("", wanted.get(i)));
      narrowed = narrowed.narrowed(column(select, i + 2), keyOrMarker).orElseThrow();
    }
    return narrowed;
  }

  @Override
  public List<String> order(TableRow row) {
    return key(home(row), row);
  }

  @Override
  public List<String> placeOfTriple(TableRow row) {
    return order(row).subList(0, Grain.TRIPLES.columns);
  }

  @Override
  public boolean isHome(TableRow row) {
    return home(row).equals(row.text(1));
  }

  @Override
  public Optional<Stream<Select>> behind(TableRow row) {
    if (!layout.isMarker(row) || grain == Grain.FIRST_KEYS) {
      return Optional.empty();
    }
    String second = row.text(3);
    int level = second.isEmpty() ? 0 : 1;
    String base = second.isEmpty() ? home(row) : layout.shifted(home(row), second);
    boolean known = level < wanted.size();
    Function<String, Select> shard =
        start -> {
          TableRow there = ShardedLayout.moved(row, layout.shifted(base, start));
          Select prefix = ShardedLayout.select(there, 3 + level);
          Filter keys = known ? Filter.is(start) : Filter.startingWith(start);
          return matching(
              prefix.narrowed(column(prefix, level + 2), keys).orElseThrow(), level + 1);
        };
    Stream<String> starts = known ? Stream.of(wanted.get(level)) : layout.codes().stream();
    return Optional.of(
        starts.map(shard).flatMap(each -> each.narrowed(column(each, 2), seconds).stream()));
  }

  @Override
  public Optional<TableRow> onlyMarker(Select home) {
    return wanted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TableRow(
                home.table(),
                home.table().columns().stream()
                    .map(column -> home.fixed().getOrDefault(column.name(), ""))
                    .toList()));
  }

  @Override
  public boolean areGiven() {
    return grain == Grain.CLAIMS_AND_MARKERS;
  }

  @Override
  public Stream<Select> past(Select select, TableRow row) {
    return past(select, key(row.text(1), row), 0).flatMap(ShardedMarkers::byShard);
  }

  @Override
  public boolean shareFirstKey(TableRow a, TableRow b) {
    return a.text(1).equals(b.text(1)) && a.text(2).equals(b.text(2));
  }

  @Override
  public Stream<Select> pastFirstKey(Select select, TableRow row) {
    return past(select, List.of(row.text(1), row.text(2)), 0).flatMap(ShardedMarkers::byShard);
  }

  @Override
  public Stream<Select> resume(Select select, List<String> order, boolean home) {
    if (order.size() > grain.columns
        || order.size() < Math.min(grain.columns, Grain.TRIPLES.columns)) {
      throw Markers.foreignPosition();
    }
    int from = home ? 0 : 1;
    Stream<String> over = grain == Grain.FIRST_KEYS ? Stream.empty() : Stream.of("", order.get(2));
    Stream<Select> markers =
        over.distinct()
            .map(second -> List.of(order.get(0), order.get(1), second, ""))
            .flatMap(
                key -> select.equalTo(columns(select, from, 4), key.subList(from, 4)).stream());
    return Stream.concat(markers, past(select, order, from));
  }

  @Override
  public Optional<Select> rest(TableRow row) {
    if (grain == Grain.FIRST_KEYS
        || grain == Grain.TRIPLE_KEYS
        || !requireNonNull(row.table().longCells()).isLong(row)
        || layout.keys(row).stream().noneMatch(CellKey::isDigest)) {
      return Optional.empty();
    }
    // This claim may have been removed since, and for a triple a later one will do. Those before
    // it are gone, and may be too many to pass.
    Select triple = ShardedLayout.select(row, 5).reading(Select.Extent.ROWS);
    return triple.narrowed(
        column(triple, 4),
        grain.isOfClaims() ? Filter.is(row.text(5)) : new Filter.Between(row.text(5), null));
  }

  private List<String> key(String shard, TableRow row) {
    return List.of(shard, row.text(2), row.text(3), row.text(4), row.text(5))
        .subList(0, grain.columns);
  }

  /** The name of a key column, counted from the shard. */
  private static String column(Select select, int at) {
    return select.table().columns().get(at + 1).name();
  }

  private String home(TableRow row) {
    return layout.code(CellKey.hash(row.text(2).getBytes(UTF_8)));
  }

  /** The rows after a key, by its columns from one on: those that differ in its last come first. */
  private static Stream<Select> past(Select select, List<String> key, int from) {
    return select.past(columns(select, from, key.size()), key.subList(from, key.size()));
  }

  private static List<Column> columns(Select select, int from, int to) {
    return select.table().columns().subList(from + 1, to + 1);
  }

  /** Cassandra reads up to the limit in each shard, so full ones are best read one by one. */
  private static Stream<Select> byShard(Select select) {
    return select.filters().get("shard") instanceof Filter.OneOf shards
        ? shards.values().stream()
            .flatMap(shard -> select.narrowed("shard", Filter.is(shard)).stream())
        : Stream.of(select);
  }
}
