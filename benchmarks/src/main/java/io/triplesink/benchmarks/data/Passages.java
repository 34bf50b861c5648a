package io.triplesink.benchmarks.data;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Documents, each with the triples that were extracted from it. */
public record Passages(String name, List<List<Triple>> documents) {
  private static final int GENERATED = 1890;
  private static final int TRIPLES_IN_EACH = 10;

  public static Passages generated() {
    return generated(GENERATED);
  }

  public static Passages generated(int count) {
    return new Passages(
        "generated",
        Chunks.of(
            List.copyOf(Dataset.generated(count * TRIPLES_IN_EACH).triples()), TRIPLES_IN_EACH));
  }

  /** Leaves out what a model wrote in place of a triple. */
  public static Passages read(Path file) {
    List<List<Triple>> documents = new ArrayList<>();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      new ObjectMapper()
          .readerFor(JsonNode.class)
          .<JsonNode>readValues(in)
          .forEachRemaining(
              line ->
                  documents.add(
                      line.path("triples")
                          .valueStream()
                          .filter(
                              cells ->
                                  cells.size() == 3
                                      && cells
                                          .valueStream()
                                          .allMatch(
                                              cell ->
                                                  cell.isValueNode()
                                                      && !cell.isNull()
                                                      && !cell.asText().isBlank()))
                          .map(
                              cells ->
                                  new Triple(
                                      cells.get(0).asText(),
                                      cells.get(1).asText(),
                                      cells.get(2).asText()))
                          .toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Passages(String.valueOf(file.getFileName()), documents);
  }

  /** Stores each as a source, whose name is a prefix and its place. */
  public void store(KnowledgeGraph graph, String collection, String prefix) {
    try (BulkWriter out = graph.changes().bulkWriter()) {
      for (int at = 0; at < documents.size(); at++) {
        String source = prefix + at;
        out.add(
            documents.get(at).stream()
                .map(triple -> new Change.Insert(collection, triple, source))
                .toList());
      }
      out.flush();
    }
  }
}
