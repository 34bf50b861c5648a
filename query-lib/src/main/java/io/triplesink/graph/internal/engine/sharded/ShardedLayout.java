package io.triplesink.graph.internal.engine.sharded;

import static java.util.Objects.requireNonNull;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.engine.TableEngine;
import io.triplesink.graph.internal.engine.sharded.ShardedMarkers.Grain;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.rows.Filter;
import io.triplesink.graph.internal.toolkit.rows.Key;
import io.triplesink.graph.internal.toolkit.rows.Partition;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Four tables in which a collection is exactly {@code shards} partitions, all of about one size.
 *
 * <p>A row's home is the shard of its first cell's hash. Once that cell has many rows, a marker
 * there sends readers on, and new rows go to the shard of the first two hashes' sum. When those two
 * cells have many, the third is added likewise. Rows never move. The second and third keys start
 * with their hash, so that the order of the rows behind a marker is the order of their shards.
 */
public record ShardedLayout(int shards, List<Table> tables) implements SourcedLayout {
  private static final String KIND = "sharded";
  private static final int MOST_SHARDS = 4096;
  private static final Pattern NAME = Pattern.compile(KIND + "_([1-9]\\d{0,3})(_s)?");

  /** The table by subject, by predicate and by object has the cells in turn from that one on. */
  private static final List<String> FIRST_CELLS = List.of("s", "p", "o");

  /** The table by source comes last. Its keys are the source, s, o and p. */
  static final int BY_SOURCE = 3;

  /**
   * A shard has rows in every file of its table, and a lookup seeks in each. So files are compacted
   * three at a time unless they differ tenfold in size, where the stock limits are four files, and
   * a half.
   */
  private static final String FEW_FILES =
      " WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 0.1, 'bucket_high': 10, 'min_threshold': 3}";

  private static final List<List<String>> CODES = List.of(codes(2), codes(3));

  /** The layout of a name, or the one whose first table has it. */
  public static Optional<Layout> named(String name) {
    Matcher found = NAME.matcher(name);
    int shards = found.matches() ? Integer.parseInt(found.group(1)) : 0;
    return shards >= 2 && shards <= MOST_SHARDS ? Optional.of(of(shards)) : Optional.empty();
  }

  /** What follows {@code migrate start --to} for a layout with smaller partitions, if any has. */
  public static Optional<String> roomierThan(Layout layout) {
    return layout instanceof ShardedLayout sharded
        ? Optional.of(of(Math.min(4 * sharded.shards, MOST_SHARDS)))
            .filter(more -> more.shards > sharded.shards)
            .map(Layout::option)
        : Optional.of(KIND);
  }

  public static ShardedLayout of(int shards) {
    List<Table> tables = new ArrayList<>();
    FIRST_CELLS.forEach(cell -> tables.add(table(shards, cell, Table.Role.MANIFEST, "source")));
    tables.add(table(shards, "g", Table.Role.SOURCES, "fourth"));
    return new ShardedLayout(shards, List.copyOf(tables));
  }

  private static Table table(int shards, String first, Table.Role role, String last) {
    String clustering = "first, second, third, " + last;
    String columns = "collection, shard, " + clustering + ", long_cells";
    Key key = Key.of("collection, shard", clustering);
    return new Table(KIND + "_" + shards + "_" + first, role, columns, key)
        .withOptions(FEW_FILES)
        .with(new ShardedLongCells(shards));
  }

  @Override
  public String name() {
    return KIND + "_" + shards;
  }

  @Override
  public String schemaFile() {
    return "schema-sharded.cql";
  }

  @Override
  public String option() {
    return KIND + " --shards " + shards;
  }

  @Override
  public boolean mayHaveOtherWriters() {
    return false;
  }

  @Override
  public void check(StoredClaim claim) {
    Keys.checkLargest(claim.collection(), claim.triple());
    Keys.checkSource(claim.source());
  }

  @Override
  public TableEngine open(Keyspace keyspace) {
    return new ShardedEngine(keyspace, this);
  }

  @Override
  public List<TableRow> rows(StoredClaim claim, Predicate<Table> wanted) {
    return rows(claim, wanted, this::keyed);
  }

  /** The same, with the caller's way to get each cell {@link #keyed}. */
  List<TableRow> rows(StoredClaim claim, Predicate<Table> wanted, Function<String, Keyed> keys) {
    Triple triple = claim.triple();
    Keyed[] keyed = {keys.apply(triple.s()), keys.apply(triple.p()), keys.apply(triple.o())};
    String cells = CellKey.longCells(keyed[0].key, keyed[1].key, keyed[2].key, triple);
    String described = null;
    List<TableRow> rows = new ArrayList<>(tables.size());
    for (int i = 0; i < 3; i++) {
      if (wanted.test(tables.get(i))) {
        described =
            described == null ? CellKey.withProperties(cells, claim.properties()) : described;
        Keyed second = keyed[(i + 1) % 3];
        rows.add(
            row(i, claim, keyed[i].key, second, keyed[(i + 2) % 3], claim.source(), described));
      }
    }
    if (claim.hasSource() && wanted.test(tables.get(BY_SOURCE))) {
      CellKey source = CellKey.whole(claim.source());
      rows.add(row(BY_SOURCE, claim, source, keyed[0], keyed[2], keyed[1].key.text(), cells));
    }
    return rows;
  }

  /** A cell as a first key, and as a second or third. */
  record Keyed(CellKey key, String hashed) {}

  Keyed keyed(String cell) {
    CellKey key = CellKey.of(cell);
    return new Keyed(key, hashed(key));
  }

  /** Where else a row may be. Each place is behind its own marker and all those before it. */
  List<Overflow> overflows(TableRow row) {
    return List.of(new Overflow(this, row, false), new Overflow(this, row, true));
  }

  @Override
  public StoredClaim decode(TableRow row) {
    return new StoredClaim(
        row.text(0),
        CellKey.triple(keys(row), row.text(6)),
        sourceOf(row),
        null,
        propertiesOf(row));
  }

  @Override
  public boolean holdsProperties() {
    return true;
  }

  /** The table by source has none. */
  @Override
  public String propertiesOf(TableRow row) {
    return CellKey.properties(row.text(6));
  }

  @Override
  public String collectionOf(TableRow row) {
    return row.text(0);
  }

  @Override
  public String sourceOf(TableRow row) {
    return row.text(row.table().role() == Table.Role.SOURCES ? 2 : 5);
  }

  @Override
  public Plan plan(String collection, TriplePattern pattern) {
    return plans().plan(collection, pattern, Grain.TRIPLES);
  }

  @Override
  public Plan claims(String collection, TriplePattern pattern) {
    return plans().plan(collection, pattern, Grain.CLAIMS);
  }

  @Override
  public Optional<Plan> pastPredicate(String collection, String subject, String predicate) {
    return plans().pastPredicate(collection, subject, predicate);
  }

  @Override
  public Plan bySource(SourceName source, TriplePattern pattern) {
    return plans().bySource(source, pattern);
  }

  @Override
  public Stream<Plan> bySources(Collection<SourceName> sources) {
    return plans().bySources(sources);
  }

  @Override
  public Plan listings(String collection) {
    return scan(tables.get(BY_SOURCE), collection);
  }

  @Override
  public Plan ofSources(Plan all, Collection<String> names) {
    return plans().ofSources(all, names);
  }

  @Override
  public Plan ofPrefix(Plan all, String prefix) {
    return all.narrowed("first", Filter.startingWith(prefix));
  }

  @Override
  public Plan viewed(Plan triples, View view, boolean withProperties) {
    Grain grain = withProperties || view.hasTests() ? Grain.CLAIMS : Grain.CLAIM_KEYS;

    return new Plan(
        triples.name(),
        triples.reading(grain.extent()).parts(),
        true,
        ((ShardedMarkers) requireNonNull(triples.markers())).with(grain));
  }

  @Override
  public boolean isMarker(TableRow row) {
    return row.text(4).isEmpty();
  }

  @Override
  public Select range(SourceName source) {
    return plans().range(source);
  }

  @Override
  public Plan sources(String collection) {
    return plans().everyShard(tables.get(BY_SOURCE), collection, Grain.FIRST_KEYS);
  }

  @Override
  public Plan scan(Table table, String collection) {
    return plans()
        .everyShard(
            table,
            collection,
            table.role() == Table.Role.SOURCES ? Grain.CLAIM_KEYS : Grain.CLAIMS);
  }

  @Override
  public Optional<Plan> scan(Table table) {
    return Optional.empty();
  }

  @Override
  public List<Partition> partitions(String collection) {
    List<Partition> all = new ArrayList<>();
    for (Table table : tables) {
      codes().forEach(shard -> all.add(new Partition(table, List.of(collection, shard))));
    }
    return all;
  }

  @Override
  public String toString() {
    return "the layout of " + shards + " shards";
  }

  /** Each shard's number, in hexadecimal digits of one width. */
  List<String> codes() {
    return CODES.get(width() - 2).subList(0, shards);
  }

  String code(int hash) {
    return CODES.get(width() - 2).get(Integer.remainderUnsigned(hash, shards));
  }

  int width() {
    return width(shards);
  }

  static int width(int shards) {
    return shards <= 256 ? 2 : 3;
  }

  /** The shard that lies a key's hash on from another. */
  String shifted(String shard, String hashed) {
    return code(HexFormat.fromHexDigits(shard) + HexFormat.fromHexDigits(hashed, 0, width()));
  }

  /** The keys of the rows that share a row's first few columns. */
  static Select select(TableRow row, int columns) {
    Map<String, Object> fixed = new HashMap<>();
    row.table()
        .columns()
        .subList(0, columns)
        .forEach(column -> fixed.put(column.name(), row.values().get(fixed.size())));
    return new Select(row.table(), fixed, Map.of(), Select.Extent.KEYS);
  }

  static TableRow moved(TableRow row, String shard) {
    Object[] values = row.values().toArray();
    values[1] = shard;
    return new TableRow(row.table(), Arrays.asList(values));
  }

  /** The keys of a row's subject, predicate and object. */
  List<String> keys(TableRow row) {
    String second = row.text(3).substring(width());
    String third = row.text(4).substring(width());
    String table = row.table().name();
    return switch (table.charAt(table.length() - 1)) {
      case 's' -> List.of(row.text(2), second, third);
      case 'p' -> List.of(third, row.text(2), second);
      case 'o' -> List.of(second, third, row.text(2));
      default -> List.of(second, row.text(5), third);
    };
  }

  private TableRow row(
      int table,
      StoredClaim claim,
      CellKey first,
      Keyed second,
      Keyed third,
      String last,
      String cells) {
    return new TableRow(
        tables.get(table),
        List.of(
            claim.collection(),
            code(first.hash()),
            first.text(),
            second.hashed,
            third.hashed,
            last,
            cells));
  }

  ShardedPlans plans() {
    return new ShardedPlans(this);
  }

  String hashed(CellKey key) {
    return code(key.hash()) + key.text();
  }

  private static List<String> codes(int width) {
    return IntStream.range(0, 1 << (4 * width))
        .mapToObj(shard -> HexFormat.of().toHexDigits((long) shard, width))
        .toList();
  }
}
