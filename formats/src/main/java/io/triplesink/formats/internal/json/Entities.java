package io.triplesink.formats.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.mapping.Shape;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How extractors write an entity. An element has the first shape whose name and type it has. */
enum Entities {
  LIGHTRAG("/entity_name", "/entity_type", "/description", Shape.LIGHTRAG),
  MCP_MEMORY("/name", "/entityType", "/observations", null),
  LLAMAINDEX(
      "/name",
      "/label",
      "/properties/entity_description /properties/description",
      Shape.LLAMAINDEX),
  GRAPHRAG("/title", "/type", "/description", null),
  NAMED("/name", "/type", "/description", null),
  LANGCHAIN("/id", "/type", "/properties/description", Shape.LANGCHAIN);

  private static final List<Pointer> LISTS =
      List.of(Pointer.of("/nodes/*"), Pointer.of("/entities"));

  private final String name;
  private final String type;
  private final String descriptions;
  private final @Nullable Shape documents;

  Entities(String name, String type, String descriptions, @Nullable Shape documents) {
    this.name = name;
    this.type = type;
    this.descriptions = descriptions;
    this.documents = documents;
  }

  /** What a batch lists beside its triples. */
  static List<Tree> in(Tree record) {
    return LISTS.stream()
        .flatMap(list -> Stream.ofNullable(record.elements(list)))
        .flatMap(List::stream)
        .toList();
  }

  /** Failing that, one that gives a description will do. */
  static Optional<Entities> of(Tree element) {
    List<Entities> named =
        Stream.of(values())
            .filter(shape -> element.at(Pointer.of(shape.name)) instanceof Value.Scalar)
            .toList();
    return named.stream()
        .filter(shape -> element.at(Pointer.of(shape.type)) != null)
        .findFirst()
        .or(() -> named.stream().filter(shape -> !shape.triples(element).isEmpty()).findFirst());
  }

  /** The shape that says where its documents' ids are. */
  @Nullable Shape documents() {
    return documents;
  }

  List<Value> triples(Tree entity) {
    return Stream.concat(
            triples(entity, Shape.TYPE, type), triples(entity, Shape.DESCRIPTION, descriptions))
        .toList();
  }

  private Stream<Value> triples(Tree entity, String predicate, String pointers) {
    Value subject = requireNonNull(entity.at(Pointer.of(name)));
    return Stream.of(pointers.split(" "))
        .flatMap(pointer -> Stream.ofNullable(entity.at(Pointer.of(pointer))))
        .flatMap(
            value -> value instanceof Value.Tuple list ? list.first().stream() : Stream.of(value))
        .filter(value -> value instanceof Value.Scalar scalar && !scalar.text().isBlank())
        .map(
            value ->
                new Value.Tuple(
                    List.of(subject, new Value.Scalar(predicate, JsonToken.VALUE_STRING), value),
                    3));
  }
}
