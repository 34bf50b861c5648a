package io.triplesink.graph.internal.toolkit.rows;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows of a table that have given values.
 *
 * @param fixed the columns that have one value, by name
 * @param filters those that have several
 */
public record Select(
    Table table, Map<String, Object> fixed, Map<String, Filter> filters, Extent extent) {
  /** How much of those rows is read. */
  public enum Extent {
    ROWS,
    KEYS,
    /** Keys, each with its row's stamp if the table keeps one. */
    STAMPED_KEYS,
    /** The same with the other columns, but for those of a {@linkplain LongCells long} row. */
    STAMPED_ROWS,
    /** The key of the first row in each partition. */
    FIRST_KEYS,
    /** The first {@link Select#FEW} rows in each partition. */
    FEW_ROWS,
    /** The first {@link Select#SOME} rows in each partition. */
    SOME_ROWS;

    boolean isOfRows() {
      return this == ROWS || this == STAMPED_ROWS || this == FEW_ROWS || this == SOME_ROWS;
    }

    boolean isStamped() {
      return this == STAMPED_KEYS || this == STAMPED_ROWS;
    }
  }

  public static final int FEW = 16;
  public static final int SOME = 100;

  public Select(Table table, Map<String, Object> fixed) {
    this(table, fixed, Map.of(), Extent.ROWS);
  }

  public Select reading(Extent part) {
    return new Select(table, fixed, filters, part);
  }

  /** Those of the rows that also pass a filter, if any can. */
  public Optional<Select> narrowed(String column, Filter filter) {
    if (fixed.get(column) instanceof String value) {
      return Optional.of(this).filter(same -> filter.has(value));
    }
    return filters.getOrDefault(column, filter).and(filter).map(both -> with(column, both));
  }

  private Select with(String column, Filter filter) {
    Map<String, Object> single = new HashMap<>(fixed);
    Map<String, Filter> several = new HashMap<>(filters);
    if (filter instanceof Filter.OneOf listed && listed.values().size() == 1) {
      single.put(column, listed.values().get(0));
      several.remove(column);
    } else {
      several.put(column, filter);
    }
    return new Select(table, single, several, extent);
  }

  /**
   * The rows after some values of some columns, in order: those that differ in the last come first.
   */
  public Stream<Select> past(List<Column> columns, List<String> values) {
    Stream.Builder<Select> parts = Stream.builder();
    for (int at = columns.size() - 1; at >= 0; at--) {
      String column = columns.get(at).name();
      Filter later = Filter.after(values.get(at));
      equalTo(columns.subList(0, at), values)
          .flatMap(same -> same.narrowed(column, later))
          .ifPresent(parts);
    }
    return parts.build();
  }

  /** The rows in which some columns have the first of some values, if any can. */
  public Optional<Select> equalTo(List<Column> columns, List<String> values) {
    return columns.isEmpty()
        ? Optional.of(this)
        : narrowed(columns.get(0).name(), Filter.is(values.get(0)))
            .flatMap(
                same ->
                    same.equalTo(
                        columns.subList(1, columns.size()), values.subList(1, values.size())));
  }

  /** Whether it would give a row of its table. */
  public boolean covers(TableRow row) {
    return fixed.entrySet().stream()
            .allMatch(each -> row.text(each.getKey()).equals(each.getValue()))
        && filters.entrySet().stream()
            .allMatch(each -> each.getValue().has(row.text(each.getKey())));
  }

  public boolean fixes(Column column) {
    return fixed.containsKey(column.name());
  }

  public boolean restricts(Column column) {
    return fixes(column) || filters.containsKey(column.name());
  }

  /** Whether it names no partitions, and so reads round the ring. */
  public boolean spansRing() {
    return prefix(table.key().partition()) < table.key().partition().size();
  }

  public boolean isOnePartition() {
    return table.key().partition().stream().allMatch(this::fixes);
  }

  /** Whether neither the key nor a secondary index leads straight to the rows. */
  public boolean needsFiltering() {
    int restricted = fixed.size() + filters.size();
    if (spansRing()) {
      return restricted > 0;
    }
    int beyondPartition = restricted - table.key().partition().size();
    return prefix(table.key().clustering()) < beyondPartition
        && !(beyondPartition == 1 && table.indexed().stream().anyMatch(this::fixes));
  }

  /** How many of the columns are restricted, up to the first that is not, or that has a range. */
  private int prefix(List<Column> columns) {
    int length = 0;
    while (length < columns.size() && restricts(columns.get(length))) {
      if (filters.get(columns.get(length++).name()) instanceof Filter.Between) {
        break;
      }
    }
    return length;
  }
}
