package io.triplesink.benchmarks.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.triplesink.benchmarks.data.Checksum;
import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Worker;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A dataset as documents of ten triples. A later version of each has two other objects. */
record Documents(Dataset data) {
  static final String COLLECTION = Dataset.collection(0);
  static final int SIZE = 10;
  private static final int CHANGED = 2;
  private static final int EVIDENCE_LETTERS = 67;

  int count() {
    return data.size() / SIZE;
  }

  static String name(int document) {
    return "doc-" + document;
  }

  List<Triple> triples(int document, int version) {
    List<Triple> triples =
        new ArrayList<>(data.triples().subList(document * SIZE, (document + 1) * SIZE));
    for (int i = 0; i < CHANGED && version > 0; i++) {
      Triple old = triples.get(i);
      triples.set(i, new Triple(old.s(), old.p(), old.o() + version));
    }
    return triples;
  }

  void insertWithoutSources(Site site) {
    write(site.graph(), count(), document -> inserts(triples(document, 0), ""));
  }

  void insert(Site site) {
    write(site.graph(), count(), document -> inserts(triples(document, 0), name(document)));
  }

  /** The same with about 100 bytes of properties, which differ from claim to claim. */
  void insertWithProperties(Site site) {
    write(
        site.graph(),
        count(),
        document ->
            triples(document, 0).stream()
                .<Change.Edit>map(
                    triple ->
                        new Change.Insert(COLLECTION, triple, name(document))
                            .with(properties(triple)))
                .toList());
  }

  /** Each document as one JSON record. */
  void produce(Worker.Sink sink, int triples, boolean described) {
    List<List<Change.Insert>> records =
        IntStream.range(0, Math.max(1, triples / SIZE))
            .mapToObj(
                document ->
                    triples(document, 0).stream()
                        .map(triple -> new Change.Insert(COLLECTION, triple, name(document)))
                        .toList())
            .toList();
    sink.produce(
        records,
        claims -> {
          ObjectNode record =
              JsonNodeFactory.instance
                  .objectNode()
                  .put("collection", COLLECTION)
                  .put("g", claims.get(0).source());
          ArrayNode list = record.putArray("triples");
          for (Change.Insert claim : claims) {
            ObjectNode own =
                list.addObject()
                    .put("s", claim.triple().s())
                    .put("p", claim.triple().p())
                    .put("o", claim.triple().o());
            if (described) {
              own.putRawValue("properties", new RawValue(properties(claim.triple()).toString()));
            }
          }
          return record.toString().getBytes(UTF_8);
        });
  }

  private static ClaimProperties properties(Triple triple) {
    String evidence =
        StringUtils.right(
            StringUtils.leftPad(triple.s() + " " + triple.o(), EVIDENCE_LETTERS), EVIDENCE_LETTERS);
    return ClaimProperties.of(
        Map.of("confidence", BigDecimal.valueOf(triple.hashCode() & 63, 2), "evidence", evidence));
  }

  /** Replaces the first so many. */
  void replace(KnowledgeGraph graph, int documents, int version) {
    write(graph, documents, document -> replacement(triples(document, version), name(document)));
  }

  /** Throws unless the collection is the first version, but for the first so many documents. */
  void check(Site site, int replaced, int version) {
    Checksum expected =
        IntStream.range(0, count())
            .mapToObj(document -> triples(document, document < replaced ? version : 0))
            .flatMap(List::stream)
            .map(Documents::checksum)
            .reduce(Checksum.EMPTY, Checksum::plus);
    Checksum found =
        site.graph()
            .find(COLLECTION, TriplePattern.ANY)
            .map(Documents::checksum)
            .reduce(Checksum.EMPTY, Checksum::plus);
    if (!found.equals(expected)) {
      throw new IllegalStateException(site.keyspace() + " holds " + found + ", not " + expected);
    }
  }

  static List<Change.Edit> replacement(List<Triple> triples, String source) {
    List<Change.Edit> changes = inserts(triples, source);
    changes.add(new Change.Retraction(COLLECTION, source, true));
    return changes;
  }

  static List<Change.Edit> inserts(List<Triple> triples, String source) {
    List<Change.Edit> changes = new ArrayList<>();
    triples.forEach(triple -> changes.add(new Change.Insert(COLLECTION, triple, source)));
    return changes;
  }

  /** Sends so many records down the write path, as {@code load} does. */
  static void write(KnowledgeGraph graph, int records, IntFunction<List<Change.Edit>> record) {
    try (BulkWriter out = graph.changes().bulkWriter()) {
      IntStream.range(0, records).mapToObj(record).forEach(out::add);
      out.flush();
    }
  }

  private static Checksum checksum(Triple triple) {
    return Checksum.of(new StoredTriple(COLLECTION, triple));
  }
}
