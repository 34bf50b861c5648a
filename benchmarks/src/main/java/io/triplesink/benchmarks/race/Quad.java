package io.triplesink.benchmarks.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.TableRow;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A triple as TrustGraph 2.x has it, with the bare driver's ways to write and to count its rows.
 *
 * @param otype {@code u} for an IRI, or {@code l} for a literal
 */
public record Quad(String s, String p, String o, String otype, String graph) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String COLLECTION = Dataset.collection(0);
  private static final String COLUMNS = "collection, d, s, p, o, otype, dtype, lang";
  private static final int PAGE = 5000;

  /** Every second triple is in a named graph, as provenance is. */
  public static List<Quad> of(Dataset data) {
    List<Quad> quads = new ArrayList<>();
    for (Triple t : data.triples()) {
      String otype = t.o().startsWith("http://") ? "u" : "l";
      quads.add(
          new Quad(t.s(), t.p(), t.o(), otype, quads.size() % 2 == 0 ? "" : "urn:graph:source"));
    }
    return quads;
  }

  /** One of TrustGraph's records, with all seven keys in each term. */
  public static byte[] asRecord(List<Quad> quads) {
    ObjectNode record = JSON.createObjectNode();
    record
        .putObject("metadata")
        .put("id", "chunk")
        .put("root", "doc")
        .put("collection", COLLECTION);
    ArrayNode triples = record.putArray("triples");
    for (Quad quad : quads) {
      ObjectNode triple = triples.addObject();
      fill(triple.putObject("s"), quad.s(), true);
      fill(triple.putObject("p"), quad.p(), true);
      fill(triple.putObject("o"), quad.o(), quad.otype().equals("u"));
      triple.put("g", quad.graph().isEmpty() ? null : quad.graph());
    }
    return record.toString().getBytes(UTF_8);
  }

  /** A logged batch for each quad, one after another. No code of the product's runs here. */
  public static void writeSerially(Site site, List<Quad> quads) {
    String insert =
        "INSERT INTO " + site.keyspace() + ".%s (%s) VALUES (?, ?, ?, ?, ?, ?, '', ''%s)";
    PreparedStatement byCollection =
        site.session().prepare(insert.formatted("quads_by_collection", COLUMNS, ""));
    PreparedStatement byEntity =
        site.session()
            .prepare(insert.formatted("quads_by_entity", COLUMNS + ", entity, role", ", ?, ?"));
    for (Quad quad : quads) {
      BatchStatementBuilder batch =
          BatchStatement.builder(BatchType.LOGGED).setConsistencyLevel(Site.CONSISTENCY);
      quad.entityRows().forEach(row -> batch.addStatement(byEntity.bind(row.toArray())));
      site.session().execute(batch.addStatement(byCollection.bind(quad.row().toArray())).build());
    }
  }

  /** Reads both tables in full, and throws unless they hold exactly these quads' rows. */
  public static void check(Site site, List<Quad> quads) {
    check(site, "quads_by_collection", "", quads.stream().map(Quad::row));
    check(site, "quads_by_entity", ", entity, role", quads.stream().flatMap(Quad::entityRows));
  }

  private static void check(Site site, String table, String more, Stream<List<String>> rows) {
    Checksum expected = rows.map(Checksum::of).reduce(Checksum.EMPTY, Checksum::plus);
    Checksum found = Checksum.EMPTY;
    String select =
        "SELECT collection, d, s, p, o, otype%s FROM %s.%s".formatted(more, site.keyspace(), table);
    for (Row row : site.session().execute(SimpleStatement.newInstance(select).setPageSize(PAGE))) {
      found = found.plus(Checksum.of(Contents.texts(row)));
    }
    if (!found.equals(expected)) {
      throw new IllegalStateException(
          "%s.%s holds %s, expected %s".formatted(site.keyspace(), table, found, expected));
    }
  }

  /** Its rows in both tables, with no datatype or language. */
  List<TableRow> tableRows() {
    List<TableRow> rows = new ArrayList<>();
    rows.add(tableRow(Table.QUADS_BY_COLLECTION, row()));
    entityRows().forEach(row -> rows.add(tableRow(Table.QUADS_BY_ENTITY, row)));
    return rows;
  }

  private static TableRow tableRow(Table table, List<String> row) {
    List<String> values = new ArrayList<>(row);
    values.addAll(table.columns().indexOf("dtype"), List.of("", ""));
    return new TableRow(table, values);
  }

  private List<String> row() {
    return List.of(COLLECTION, graph, s, p, o, otype);
  }

  private Stream<List<String>> entityRows() {
    return Stream.of(List.of(s, "S"), List.of(p, "P"), List.of(o, "O"), List.of(graph, "G"))
        .limit(graph.isEmpty() ? 3 : 4)
        .map(entity -> Stream.concat(row().stream(), entity.stream()).toList());
  }

  private static void fill(ObjectNode term, String value, boolean iri) {
    term.put("type", iri ? "i" : "l")
        .put("iri", iri ? value : "")
        .put("id", "")
        .put("value", iri ? "" : value)
        .put("datatype", "")
        .put("language", "")
        .putNull("triple");
  }
}
