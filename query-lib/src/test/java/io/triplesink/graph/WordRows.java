package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.Set;
import java.util.stream.Stream;

/** What a keyspace's word index holds, read without the product. */
public record WordRows(String keyspace) {
  /** Every cell and label in a collection's rows. */
  public Set<String> texts(String collection) {
    return rows(collection)
        .flatMap(row -> Stream.of(row.getString("cell"), row.getString("object")))
        .filter(text -> !text.isEmpty())
        .collect(toSet());
  }

  public Stream<Row> rows(String collection) {
    return DB.run("SELECT * FROM " + keyspace + ".triplesink_words").all().stream()
        .filter(row -> collection.equals(row.getString("collection")));
  }
}
