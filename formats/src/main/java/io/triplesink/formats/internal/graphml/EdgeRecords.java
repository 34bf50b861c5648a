package io.triplesink.formats.internal.graphml;

import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.mapping.Shape;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.Envelope;
import io.triplesink.formats.internal.record.Extras;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the edges of a record into its changes. A mapping names the keys of their data. */
public record EdgeRecords(Terms terms, Mapping mapping, ChangeCollector changes)
    implements Consumer<Edge> {
  /** The keys under which tools put a predicate, the likeliest first. */
  private static final List<String> PREDICATES =
      List.of(
          "predicate relation relationship label labelE keywords type interaction description"
              .split(" "));

  private static final List<String> TYPES = List.of("entity_type", "type", "labelV");
  private static final String DOCUMENTS = "source_id";
  private static final Pattern OF_IDS = Pattern.compile("(?i)(.*_)?ids?|file_path");
  private static final Pattern NO_WORDS = Pattern.compile("(?i)\\s*+(true|false|[-+.\\de]*+)\\s*+");

  @Override
  public void accept(Edge edge) {
    changes.moveTo(edge.line(), edge.isNode() ? "node" : "edge");
    Fault.of(
            edge.isNode()
                ? () -> addNode(edge)
                : () -> changes.add(triple(edge), extras(edge), envelope(edge)))
        .ifPresent(changes::reject);
  }

  private void addNode(Edge node) {
    String id = node.source();
    if (id == null) {
      throw new Fault("has no id");
    }
    BiConsumer<String, String> add =
        (predicate, object) ->
            changes.add(new Triple(terms.cell(id), predicate, terms.cell(object)), envelope(node));
    firstKey(TYPES, node.data())
        .map(node.data()::get)
        .ifPresent(type -> add.accept(Shape.TYPE, type));
    firstKey(List.of(Shape.DESCRIPTION), node.data())
        .map(node.data()::get)
        .ifPresent(text -> add.accept(Shape.DESCRIPTION, text));
  }

  private Extras extras(Edge edge) {
    String predicate =
        mapping.cells().get(1).isSet() ? "" : firstKey(PREDICATES, edge.data()).orElse("");
    Extras extras = new Extras();
    edge.data()
        .forEach(
            (key, text) -> {
              boolean documents = key.equalsIgnoreCase(DOCUMENTS) && !mapping.source().isSet();
              if (!documents && !key.equalsIgnoreCase(predicate) && !mapping.uses(key)) {
                extras.addText(key, text);
              }
            });
    return extras;
  }

  /** The first of some keys that has any text. */
  private static Optional<String> firstKey(List<String> keys, Map<String, String> data) {
    return keys.stream().filter(key -> !data.getOrDefault(key, "").isBlank()).findFirst();
  }

  private Triple triple(Edge edge) {
    return new Triple(
        cell(edge, Field.SUBJECT), cell(edge, Field.PREDICATE), cell(edge, Field.OBJECT));
  }

  private String cell(Edge edge, Field role) {
    Pointer pointer = mapping.cells().get(Field.CELLS.indexOf(role));
    String text = pointer.isSet() ? at(edge, pointer) : usual(edge, role);
    if (text == null) {
      throw new Fault(
          "has no " + role + (pointer.isSet() ? " at " + Printable.quoted(pointer.text()) : ""));
    }
    return terms.cell(text);
  }

  private @Nullable String usual(Edge edge, Field role) {
    return switch (role) {
      case SUBJECT -> edge.source();
      case OBJECT -> edge.target();
      default -> predicate(edge.data());
    };
  }

  private String predicate(Map<String, String> data) {
    String named = firstKey(PREDICATES, data).map(data::get).orElse(null);
    if (named != null) {
      return named;
    }
    List<String> others = data.keySet().stream().filter(key -> mayBePredicate(key, data)).toList();
    if (!others.isEmpty()) {
      throw new Fault(
          "has no predicate under a known key, but has %s. Name its key with fields.predicate, or with --field"
              .formatted(Fault.list(others)));
    }
    return Shape.UNNAMED_PREDICATE;
  }

  private boolean mayBePredicate(String key, Map<String, String> data) {
    return !OF_IDS.matcher(key).matches()
        && !NO_WORDS.matcher(data.get(key)).matches()
        && Stream.concat(
                mapping.cells().stream(), Stream.of(mapping.source(), mapping.collection()))
            .noneMatch(pointer -> name(pointer).equalsIgnoreCase(key));
  }

  private Envelope envelope(Edge edge) {
    String documents = mapping.source().isSet() ? "" : edge.data().getOrDefault(DOCUMENTS, "");
    return new Envelope(
        notEmpty(at(edge, mapping.collection())),
        null,
        null,
        List.of(),
        notEmpty(at(edge, mapping.source())),
        Shape.lightRagSources(documents));
  }

  private static @Nullable String at(Edge edge, Pointer pointer) {
    String name = name(pointer);
    if (pointer.isSet() && edge.data().containsKey(name)) {
      return edge.data().get(name);
    }
    return switch (name) {
      case "source" -> edge.source();
      case "target" -> edge.target();
      default -> null;
    };
  }

  private static String name(Pointer pointer) {
    return String.join("/", pointer.steps());
  }

  private static @Nullable String notEmpty(@Nullable String text) {
    return text == null || text.isEmpty() ? null : text;
  }
}
