package io.triplesink.graph.internal.toolkit.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import io.triplesink.graph.internal.toolkit.cql.Cql;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The statement for a {@link Select}. It asks only for the values that are not yet known. */
final class Query {
  private final Select select;
  private final List<Column> unknown;

  /** A row before it is read, and the place in it of each cell selected, or -1 if that is known. */
  private final Object[] known;

  private final int[] places;
  private final Optional<String> stamp;
  private final List<Object> values = new ArrayList<>();
  private final StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
  private final String text;

  Query(String keyspace, Range range, int limit) {
    this.select = range.select();
    Table table = select.table();
    List<Column> read = select.extent().isOfRows() ? table.columns() : table.key().columns();
    List<Column> free = new ArrayList<>(read);
    free.removeIf(select::fixes);
    this.unknown = free.isEmpty() ? table.key().clustering() : free;
    this.stamp = select.extent().isStamped() ? table.stamp() : Optional.empty();
    this.places = new int[unknown.size()];
    Arrays.setAll(places, at -> free.isEmpty() ? -1 : table.columns().indexOf(free.get(at)));
    this.known = new Object[table.columns().size()];
    for (int i = 0; i < known.length; i++) {
      String name = table.columns().get(i).name();
      Object fixed = select.fixed().get(name);
      known[i] = requireNonNullElse(fixed, "");
      where(name + " = ?", fixed);
      Filter filter = select.filters().get(name);
      if (filter instanceof Filter.OneOf listed) {
        where(name + " IN ?", listed.values());
      } else if (filter instanceof Filter.Between between) {
        where(name + " >= ?", between.from());
        where(name + " < ?", between.to());
      }
    }
    if (range.isByToken()) {
      String tokenOf = "token(" + Column.names(table.key().partition()) + ")";
      where(tokenOf + " >= ?", range.firstToken());
      where(tokenOf + " <= ?", range.lastToken());
    }
    values.add(limit);
    String selected = Column.names(unknown) + stamp.map(selector -> ", " + selector).orElse("");
    String limits =
        switch (select.extent()) {
          case FIRST_KEYS -> " PER PARTITION LIMIT 1 LIMIT ?";
          case FEW_ROWS -> " PER PARTITION LIMIT " + Select.FEW + " LIMIT ?";
          case SOME_ROWS -> " PER PARTITION LIMIT " + Select.SOME + " LIMIT ?";
          default -> " LIMIT ?";
        };
    String filtering = select.needsFiltering() || range.isPiece() ? " ALLOW FILTERING" : "";
    this.text = "SELECT " + selected + " FROM " + table.in(keyspace) + where + limits + filtering;
  }

  private void where(String relation, @Nullable Object value) {
    if (value != null) {
      where.add(relation);
      values.add(value);
    }
  }

  CompletableFuture<BoundStatement> bind(Cql cql) {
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
    Object fixed = select.fixed().get(column.name());
    return requireNonNull(
        fixed == null
            ? stored.getBytesUnsafe(unknown.indexOf(column))
            : stored.codecRegistry().codecFor(fixed).encode(fixed, stored.protocolVersion()));
  }

  /** A value that was never written, or not asked for, reads as empty text. */
  TableRow row(Row stored) {
    Object[] row = known.clone();
    for (int at = 0; at < places.length; at++) {
      if (places[at] >= 0) {
        row[places[at]] = requireNonNullElse(value(stored, at), "");
      }
    }
    return new TableRow(
        select.table(), List.of(row), stamp.isPresent() ? stored.getLong(unknown.size()) : 0);
  }

  /** The driver looks up a codec for each cell, and its codec takes text through a CharBuffer. */
  private @Nullable Object value(Row stored, int at) {
    ByteBuffer bytes = stored.getBytesUnsafe(at);
    return bytes != null && unknown.get(at).isText()
        ? new String(ByteUtils.getArray(bytes), UTF_8)
        : stored.getObject(at);
  }
}
