package io.triplesink.formats.internal.mapping;

import io.triplesink.formats.record.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What other tools write, as mappings. A record has the first shape that fits it. */
public enum Shape {
  LANGCHAIN("/relationships", "/source/id", "/type", "/target/id", "/source/metadata/source"),
  LIGHTRAG("/relationships", "/src_id", "/keywords", "/tgt_id", "/source_id"),
  LLAMAINDEX("/relations/*", "/source_id", "/label", "/target_id", "/properties/triplet_source_id"),
  CORENLP("/sentences/*/openie", "/subject", "/relation", "/object", "/docId"),
  HIPPORAG_FILE("/docs/*/extracted_triples", "", "", "", "/idx"),
  HIPPORAG_PASSAGE("/extracted_triples", "", "", "", "/idx"),
  KGGEN("/relations", "", "", "", ""),
  RELATIONSHIPS("/relationships", "", "", "", ""),
  TRIPLETS("/triplets", "", "", "", ""),
  // Other envelopes have a payload too, beside fields that may say to delete it.
  CONNECT("/payload", "", "", "", "", "/schema"),
  REBEL("", "/head", "/type", "/tail", ""),
  EDGE("", "/source", "/relation", "/target", ""),
  RELATIONSHIP("", "/source", "/relationship", "/target", ""),
  NEO4J("", "/:START_ID", "/:TYPE", "/:END_ID", ""),
  START_END("", "/start_id", "/type", "/end_id", ""),
  KGTK("", "/node1", "/label", "/node2", ""),
  MCP_MEMORY("", "/from", "/relationType", "/to", ""),
  GRAPHRAG("", "/source", "/description", "/target", "");

  /** The predicate of an edge that says only that its ends are related. */
  public static final String UNNAMED_PREDICATE = "related to";

  /** The predicates of what an extractor says of an entity. */
  public static final String TYPE = "type";

  public static final String DESCRIPTION = "description";

  /** The shapes of a record that holds a list. */
  public static final List<Shape> OF_LISTS =
      Arrays.stream(values()).filter(shape -> shape.mapping.triples().isSet()).toList();

  private static final List<Shape> OF_TRIPLES =
      Arrays.stream(values()).filter(shape -> !shape.mapping.triples().isSet()).toList();

  /** Names that edge lists give a predicate, and GraphRAG gives nothing. */
  private static final Pattern KIND_OF_EDGE =
      Pattern.compile("(?i)type|label|rel(ation(ship)?)?[ _]?(type)?");

  private static final Pattern SEPARATOR = Pattern.compile("<SEP>");

  @SuppressWarnings("ImmutableEnumChecker") // A record of unmodifiable lists.
  private final Mapping mapping;

  private final String mark;

  Shape(String triples, String s, String p, String o, String source) {
    this(triples, s, p, o, source, "");
  }

  Shape(String triples, String s, String p, String o, String source, String mark) {
    this.mapping = Mapping.of(triples, s, p, o, source, "");
    this.mark = mark;
  }

  /**
   * The shapes that may fit one triple, be it a record, an element of any list or a row. One that
   * would pass over a likelier name for a cell is not among them.
   */
  public static Stream<Shape> ofTriples(List<String> names) {
    return OF_TRIPLES.stream().filter(shape -> names.stream().noneMatch(shape::passesOver));
  }

  /** The ids in LightRAG's {@code source_id}, which it joins when it merges two edges. */
  public static List<String> lightRagSources(String joined) {
    return SEPARATOR
        .splitAsStream(joined)
        .filter(id -> !id.isEmpty())
        .limit(Limits.TRIPLES + 1L)
        .toList();
  }

  /** Whether its predicate is a model's description of an edge, which may be left empty. */
  public boolean mayLackPredicate() {
    return this == GRAPHRAG || this == LIGHTRAG;
  }

  private boolean passesOver(String name) {
    Field field = Field.named(name);
    return (field != null && Field.CELLS.contains(field))
        ? !mapping.cells().get(Field.CELLS.indexOf(field)).steps().get(0).equalsIgnoreCase(name)
        : this == GRAPHRAG && KIND_OF_EDGE.matcher(name).matches();
  }

  public Mapping mapping() {
    return mapping;
  }

  /** What else a record of this shape must have, if anything. */
  public Pointer mark() {
    return Pointer.of(mark);
  }
}
