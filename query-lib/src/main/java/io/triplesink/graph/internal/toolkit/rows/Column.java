package io.triplesink.graph.internal.toolkit.rows;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A column and its CQL type. */
public record Column(String name, String type) {
  private static final String TEXT = "text";

  /** Columns written as {@code "topic, partition int"}. One with no type is text. */
  public static List<Column> list(String columns) {
    return Stream.of(columns.split(", "))
        .filter(column -> !column.isEmpty())
        .map(column -> column.split(" ", 2))
        .map(words -> new Column(words[0], words.length == 1 ? TEXT : words[1]))
        .toList();
  }

  public static String names(List<Column> columns) {
    StringJoiner names = new StringJoiner(", ");
    columns.forEach(column -> names.add(column.name));
    return names.toString();
  }

  public boolean isText() {
    return type.equals(TEXT);
  }

  @Override
  public String toString() {
    return isText() ? name : name + " " + type;
  }
}
