package io.triplesink.formats.internal.record;

import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a record says about a triple besides its cells. Each part is null or empty where it says
 * nothing.
 *
 * @param collection the collection
 * @param tenant the tenant
 * @param op what to do with the triple
 * @param graphs the names of the graphs that it is in. The default graph's is the empty one.
 * @param source who asserts it, by {@code fields.source}
 * @param documents who asserts it, by an extractor's own ids
 */
public record Envelope(
    @Nullable String collection,
    @Nullable String tenant,
    @Nullable Op op,
    List<String> graphs,
    @Nullable String source,
    List<String> documents) {
  /** The values of the field {@code op}. */
  public enum Op {
    INSERT,
    DELETE,
    REPLACE,
    DENY,
    ALLOW,
    MERGE,
    UNMERGE;

    /** Whether it takes a claim away. */
    boolean removes() {
      return this == DELETE || this == ALLOW || this == UNMERGE;
    }

    /** Whether it is about two names, and so has no predicate. */
    public static boolean isOfNames(String op) {
      return op.strip().matches("(?i)(un)?merge");
    }

    /** What it stores or removes for the cells of a record. */
    Triple stored(Triple cells) {
      if ((this == MERGE || this == UNMERGE) && !cells.p().isBlank()) {
        throw new Fault(
            "has a predicate, but the op merge makes its subject an alias of its object: leave out one or the other");
      }
      return switch (this) {
        case DENY, ALLOW -> Correction.deny(cells).stored();
        case MERGE, UNMERGE -> Correction.merge(cells.s(), cells.o()).stored();
        default -> cells;
      };
    }
  }

  /** Says nothing. */
  public static final Envelope NONE = ofTenant(null);

  /** Names a graph, and nothing else. */
  public static Envelope ofGraph(String graph) {
    return new Envelope(null, null, null, List.of(graph), null, List.of());
  }

  static Envelope ofTenant(@Nullable String tenant) {
    return new Envelope(null, tenant, null, List.of(), null, List.of());
  }

  /**
   * The op that a triple's fields ask for, if any.
   *
   * @param name the field {@code op}
   * @param deleted the field {@code __deleted}, with which Debezium marks a row that is gone
   */
  public static @Nullable Op op(@Nullable String name, @Nullable String deleted) {
    if ("true".equalsIgnoreCase(deleted)) {
      return "deny".equalsIgnoreCase(name)
          ? Op.ALLOW
          : "merge".equalsIgnoreCase(name) ? Op.UNMERGE : Op.DELETE;
    }
    if (deleted != null && !deleted.equalsIgnoreCase("false")) {
      throw new Fault(
          "has " + Printable.quoted(deleted) + " as its __deleted, expected true or false");
    }
    if (name == null) {
      return null;
    }
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "insert", "add" -> Op.INSERT;
      case "delete" -> Op.DELETE;
      case "replace" -> Op.REPLACE;
      case "deny" -> Op.DENY;
      case "allow" -> Op.ALLOW;
      case "merge" -> Op.MERGE;
      case "unmerge" -> Op.UNMERGE;
      default ->
          throw new Fault(
              "has the op "
                  + Printable.quoted(name)
                  + ", expected insert, add, delete, replace, deny, allow, merge or unmerge");
    };
  }

  /** This envelope, with its gaps filled from the one around it. */
  public Envelope within(Envelope outer) {
    return new Envelope(
        collection != null ? collection : outer.collection,
        tenant != null ? tenant : outer.tenant,
        op != null ? op : outer.op,
        graphs.isEmpty() ? outer.graphs : graphs,
        source != null ? source : outer.source,
        documents.isEmpty() ? outer.documents : documents);
  }

  /** An envelope for each of its graphs, or else for each of its documents. */
  List<Envelope> claims() {
    if (graphs.size() > 1) {
      return graphs.stream()
          .map(name -> new Envelope(collection, tenant, op, List.of(name), source, documents))
          .toList();
    }
    if (documents.size() > 1) {
      return documents.stream()
          .map(id -> new Envelope(collection, tenant, op, graphs, source, List.of(id)))
          .toList();
    }
    return List.of(this);
  }

  boolean removes() {
    return op != null && op.removes();
  }

  /** The name of its graph, if it is in just one and that is not the default. */
  @Nullable String graph() {
    return graphs.size() == 1 && !graphs.get(0).isEmpty() ? graphs.get(0) : null;
  }

  /** The id of its document if it has just one, and else empty text. */
  String document() {
    return documents.size() == 1 ? documents.get(0) : "";
  }
}
