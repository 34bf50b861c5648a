package io.triplesink.formats.internal.json;

import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.mapping.Shape;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds which documents an extractor says that a triple is from. */
final class Documents {
  /** LlamaIndex's properties that name a file or document, of which the first are the steadiest. */
  private static final List<String> FILE_PROPERTIES =
      List.of("file_path", "file_name", "ref_doc_id");

  private Documents() {}

  /** Their ids, for a triple or a list in some shape. */
  static List<String> of(Tree tree, @Nullable Shape shape) {
    String id = shape == null ? null : text(tree.nearest(shape.mapping().source()));
    if (shape == Shape.LLAMAINDEX) {
      id = fileOf(tree, id);
    }
    if (id == null) {
      return List.of();
    }
    return shape == Shape.LIGHTRAG ? Shape.lightRagSources(id) : List.of(id);
  }

  /** A chunk's id is new at each run, so no later version of its file could replace by it. */
  private static @Nullable String fileOf(Tree relation, @Nullable String chunk) {
    return FILE_PROPERTIES.stream()
        .flatMap(
            name ->
                Stream.of(
                    relation.at(pointer("properties", name)),
                    chunk == null
                        ? null
                        : relation.nearest(pointer("nodes", chunk, "properties", name))))
        .map(Documents::text)
        .filter(Objects::nonNull)
        // A chunk of no document has Python's None, as text.
        .filter(name -> !name.equals("None"))
        .findFirst()
        .orElse(chunk);
  }

  private static Pointer pointer(String... steps) {
    return new Pointer("", List.of(steps));
  }

  private static @Nullable String text(@Nullable Value value) {
    return value instanceof Value.Scalar it && !it.text().isEmpty() ? it.text() : null;
  }
}
