package io.triplesink.graph.internal.write;

import static io.triplesink.graph.internal.api.change.ChangeSet.highest;
import static io.triplesink.graph.internal.fence.SourceFences.key;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.triplesink.graph.internal.api.change.SourceName;
import io.triplesink.graph.internal.api.change.TripleRow;
import io.triplesink.graph.internal.fence.SourceFences;
import io.triplesink.graph.internal.schema.Bookkeeping;
import io.triplesink.graph.internal.schema.Keyspace;
import io.triplesink.graph.internal.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Builds the statements that write what {@link SourceFences} reads. Each is written at its own
 * value, so that the highest wins in whatever order they land.
 */
public record SourceMarks(Keyspace keyspace) {
  private static final String AT = "USING TIMESTAMP ? SET ";
  private static final long ERASURE_SECONDS = Duration.ofDays(90).toSeconds();

  public List<Mutation> raise(Map<SourceName, Long> stamps) {
    String update = AT + "raised = ?, collection = ?, source = ?";
    List<Mutation> marks = new ArrayList<>();
    stamps.forEach(
        (name, stamp) ->
            marks.add(mark(update, key(name), stamp, name.collection(), name.source())));
    marks.addAll(
        marks(AT + "raised = ?", highest(stamps, SourceName::collection), SourceFences::key));
    return marks;
  }

  public List<Mutation> finish(Map<SourceName, Long> stamps) {
    return marks(AT + "finished = ?, collection = null, source = null", stamps, SourceFences::key);
  }

  List<Mutation> erased(Map<TripleRow, Long> stamps) {
    String update = "USING TIMESTAMP ? AND TTL " + ERASURE_SECONDS + " SET finished = ?";
    return marks(update, stamps, SourceFences::key);
  }

  /** The same, with what tells a collection's writers to look. */
  List<Mutation> erasedForWriters(Map<TripleRow, Long> stamps) {
    List<Mutation> marks = new ArrayList<>(erased(stamps));
    marks.addAll(
        marks(AT + "finished = ?", highest(stamps, TripleRow::collection), SourceFences::key));
    return marks;
  }

  private <K> List<Mutation> marks(String update, Map<K, Long> stamps, Function<K, String> key) {
    return stamps.entrySet().stream()
        .map(e -> mark(update, key.apply(e.getKey()), e.getValue()))
        .toList();
  }

  private Mutation mark(String update, String key, long stamp, String... names) {
    Table table = Bookkeeping.SOURCE_FENCES;
    PreparedStatement prepared =
        keyspace
            .cql()
            .prepare("UPDATE " + keyspace.names().of(table) + " " + update + " WHERE digest = ?");
    List<Object> values = new ArrayList<>(List.of(stamp, stamp));
    values.addAll(List.of(names));
    values.add(key);
    int bytes =
        Long.BYTES + 3 * Mutation.CELL_BYTES + String.join("", names).getBytes(UTF_8).length;
    return new Mutation(table.name(), List.of(key), bytes, () -> prepared.bind(values.toArray()));
  }

  /**
   * The marks of {@link Erasures} by their keys, and what tells each collection's writers to look.
   */
  List<Mutation> erasures(
      Map<String, Long> expiring, Map<String, Long> lasting, Map<String, Long> collections) {
    String update = "USING TIMESTAMP ? AND TTL " + ERASURE_SECONDS + " SET raised = ?";
    List<Mutation> marks = new ArrayList<>(marks(update, expiring, key -> key));
    marks.addAll(marks(AT + "raised = ?", lasting, key -> key));
    marks.addAll(marks(AT + "finished = ?", collections, SourceFences::key));
    return marks;
  }
}
