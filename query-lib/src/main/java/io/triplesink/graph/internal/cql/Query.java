package io.triplesink.graph.internal.cql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import io.triplesink.graph.internal.table.Column;
import io.triplesink.graph.internal.table.Filter;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.internal.table.TableRow;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The statement for a {@link Select}. It asks only for the values that are not yet known. */
public final class Query {
  private final Select select;
  private final List<Column> unknown;
  private final Optional<String> stamp;
  private final List<Object> values = new ArrayList<>();
  private final StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
  private final String text;

  /** Cursors that users hold have a digest of this text, so it must stay as it is. */
  public Query(Names names, Select select, int limit) {
    this(names, Range.of(select, false), limit, false);
  }

  /** The same for a range, perhaps bounded by its tokens. */
  Query(Names names, Range range, int limit, boolean token) {
    this.select = range.select();
    Table table = select.table();
    List<Column> read =
        select.extent() == Select.Extent.ROWS ? table.columns() : table.key().columns();
    List<Column> free = read.stream().filter(column -> !select.fixes(column)).toList();
    this.unknown = free.isEmpty() ? table.key().clustering() : free;
    this.stamp = select.extent() == Select.Extent.STAMPED_KEYS ? table.stamp() : Optional.empty();
    for (Column column : table.columns()) {
      String name = column.name();
      where(name + " = ?", select.fixed().get(name));
      Filter filter = select.filters().get(name);
      if (filter instanceof Filter.OneOf listed) {
        where(name + " IN ?", listed.values());
      } else if (filter instanceof Filter.Between between) {
        where(name + " >= ?", between.from());
        where(name + " < ?", between.to());
      }
    }
    if (token) {
      String tokenOf = "token(" + Column.names(table.key().partition()) + ")";
      where(tokenOf + " >= ?", range.firstToken());
      where(tokenOf + " <= ?", range.lastToken());
    }
    values.add(limit);
    this.text =
        "SELECT "
            + Column.names(unknown)
            + stamp.map(selector -> ", " + selector).orElse("")
            + " FROM "
            + names.of(table)
            + where
            + (select.extent() == Select.Extent.FIRST_KEYS ? " PER PARTITION LIMIT 1" : "")
            + " LIMIT ?"
            + (select.needsFiltering() || range.isPiece() ? " ALLOW FILTERING" : "");
  }

  private void where(String relation, @Nullable Object value) {
    if (value != null) {
      where.add(relation);
      values.add(value);
    }
  }

  public CompletableFuture<BoundStatement> bind(Cql cql) {
    return cql.prepareAsync(text).thenApply(prepared -> prepared.bind(values.toArray()));
  }

  /** The token of a row's partition. Selecting it would cost the server a call for every row. */
  long token(Row stored, TokenMap ring) {
    ByteBuffer[] key =
        select.table().key().partition().stream()
            .map(column -> bytes(stored, column))
            .toArray(ByteBuffer[]::new);
    return Long.parseLong(ring.format(ring.newToken(key)));
  }

  private ByteBuffer bytes(Row stored, Column column) {
    Object known = select.fixed().get(column.name());
    return requireNonNull(
        known == null
            ? stored.getBytesUnsafe(unknown.indexOf(column))
            : stored.codecRegistry().codecFor(known).encode(known, stored.protocolVersion()));
  }

  /** A value that was never written, or not asked for, reads as empty text. */
  TableRow row(Row stored) {
    List<Column> columns = select.table().columns();
    List<Object> row = new ArrayList<>(columns.size());

    for (Column column : columns) {
      Object known = select.fixed().get(column.name());
      int at = known != null ? -1 : unknown.indexOf(column);
      row.add(requireNonNullElse(at < 0 ? known : stored.getObject(at), ""));
    }
    return new TableRow(
        select.table(), row, stamp.isPresent() ? stored.getLong(unknown.size()) : 0);
  }
}
