package io.triplesink.graph.testing;

import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * TrustGraph's tables, read and written as docs/design/formats.md describes them. A triple here is
 * one of plain text, in the default graph.
 *
 * @param table the manifest's name, or the index's with a role in brackets
 */
record QuadRows(Database db, String keyspace, String table) {
  private static final List<String> COLUMNS =
      List.of("collection", "d", "s", "p", "o", "otype", "dtype", "lang", "entity", "role");

  static boolean isQuads(String table) {
    return table.startsWith("quads_");
  }

  Set<Triple> triples(String collection) {
    return db.run("SELECT * FROM " + name()).all().stream()
        .filter(row -> row.getString("collection").equals(collection))
        .filter(row -> role().isEmpty() || row.getString("role").equals(role()))
        .map(QuadRows::triple)
        .collect(toSet());
  }

  void put(String collection, Triple triple, long stamp) {
    List<String> values = values(collection, triple);
    db.run(
        "INSERT INTO %s (%s) VALUES (?%s) USING TIMESTAMP %d"
            .formatted(
                name(),
                String.join(", ", COLUMNS.subList(0, values.size())),
                ", ?".repeat(values.size() - 1),
                stamp),
        values.toArray());
  }

  void delete(String collection, Triple triple) {
    List<String> values = values(collection, triple);
    String key = String.join(" = ? AND ", COLUMNS.subList(0, values.size())) + " = ?";
    db.run("DELETE FROM " + name() + " WHERE " + key, values.toArray());
  }

  private List<String> values(String collection, Triple t) {
    List<String> values =
        new ArrayList<>(List.of(collection, "", t.s(), t.p(), t.o(), "l", "", ""));
    if (!role().isEmpty()) {
      Stream.of(values.get(2 + "SPO".indexOf(role())), role()).forEach(values::add);
    }
    return values;
  }

  private static Triple triple(Row row) {
    return new Triple(row.getString("s"), row.getString("p"), row.getString("o"));
  }

  private String name() {
    return keyspace + "." + table.replaceAll("\\(.*", "");
  }

  private String role() {
    return table.replaceAll("[^A-Z]", "");
  }
}
