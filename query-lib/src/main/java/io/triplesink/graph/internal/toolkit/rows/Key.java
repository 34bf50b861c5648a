package io.triplesink.graph.internal.toolkit.rows;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table's primary key. */
public record Key(List<Column> partition, List<Column> clustering) {
  public static Key of(String partition, String clustering) {
    return new Key(Column.list(partition), Column.list(clustering));
  }

  public List<Column> columns() {
    List<Column> columns = new ArrayList<>(partition);
    columns.addAll(clustering);
    return columns;
  }

  String written(Function<Column, String> name) {
    String first = partition.stream().map(name).collect(joining(", "));
    return Stream.concat(
            Stream.of(partition.size() > 1 ? "(" + first + ")" : first),
            clustering.stream().map(name))
        .collect(joining(", ", "(", ")"));
  }

  @Override
  public String toString() {
    return written(Column::toString);
  }
}
