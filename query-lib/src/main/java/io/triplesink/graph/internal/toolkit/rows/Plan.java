package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to find a pattern's matches in one table.
 *
 * @param name what a cursor calls this route: one word, which no other layout uses
 * @param parts what to read, in order
 * @param exact whether every row that they give is a match
 * @param markers how to find the rows that have overflowed from those parts, if any can
 * @param filter which of the rows to give, if not all
 */
public record Plan(
    String name,
    List<Select> parts,
    boolean exact,
    @Nullable Markers markers,
    RowFilter.@Nullable Factory filter) {
  public Plan(String name, List<Select> parts, boolean exact, @Nullable Markers markers) {
    this(name, parts, exact, markers, null);
  }

  public Plan(String name, List<Select> parts, boolean exact) {
    this(name, parts, exact, null);
  }

  /** A plan that needs no cursor. */
  public static Plan of(Select... parts) {
    return new Plan("", List.of(parts), true);
  }

  /** All of a table. */
  public static Plan whole(Table table) {
    return whole(table, Select.Extent.ROWS);
  }

  public static Plan whole(Table table, Select.Extent extent) {
    return of(new Select(table, Map.of()).reading(extent));
  }

  /** The same rows, as plans that can be read at the same time. */
  public List<Plan> split() {
    return parts.stream().map(part -> with(List.of(part))).toList();
  }

  /** The same, unless a position in this plan would not be one in each of those. */
  public List<Plan> splitAtAnyPosition() {
    return markers == null ? List.of(this) : split();
  }

  public Plan with(List<Select> other) {
    return new Plan(name, other, exact, markers, this.filter);
  }

  public Plan reading(Select.Extent extent) {
    return with(parts.stream().map(part -> part.reading(extent)).toList());
  }

  /** Those of the rows that also pass a filter, if there are any such parts. */
  public Plan narrowed(String column, Filter filter) {
    List<Select> left =
        parts.stream().flatMap(part -> part.narrowed(column, filter).stream()).toList();
    return with(left);
  }

  /** A collection's plan without the shards that it lists in vain, given the keys of all others. */
  public Plan within(List<Partition> held) {
    Plan plan = this;
    List<Column> key = table().key().partition();
    for (Column column : key) {
      if (parts.get(0).filters().containsKey(column.name())) {
        List<String> values =
            held.stream()
                .map(each -> (String) each.key().get(key.indexOf(column)))
                .sorted(Filter::compare)
                .toList();
        plan = plan.narrowed(column.name(), new Filter.OneOf(values));
      }
    }
    return plan;
  }

  public Table table() {
    return parts.get(0).table();
  }
}
