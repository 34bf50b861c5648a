package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.mapping.Shape;
import io.triplesink.formats.internal.record.Utf8;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The file that one of LangChain's chunks says that it replaces.
 *
 * @param place the chunk's collection, tenant and graph, each empty if it names none
 */
public record ChunkedFile(String name, List<String> place) {
  /**
   * The file of a record that is such a chunk, or an array of just one.
   *
   * @throws io.triplesink.formats.record.BadRecordException if it does not parse
   */
  public static Optional<ChunkedFile> of(byte[] record) {
    return Json.read(Utf8.withoutMark(Utf8.text("the record", record)), ChunkedFile::read);
  }

  private static Optional<ChunkedFile> read(JsonParser parser) throws IOException {
    if (parser.nextToken() == null) {
      return Optional.empty();
    }
    Value value = Tree.read(parser).value();
    Tree chunk =
        new Tree(
            value instanceof Value.Tuple list && list.size() == 1 ? list.first().get(0) : value,
            null);
    List<String> file = Documents.of(chunk, Shape.LANGCHAIN);
    if (parser.nextToken() != null
        || file.isEmpty()
        || chunk.at(Shape.LANGCHAIN.mapping().triples()) == null
        || !text(chunk, "op").equalsIgnoreCase("replace")) {
      return Optional.empty();
    }
    List<String> place = Stream.of("collection", "user", "g").map(it -> text(chunk, it)).toList();
    return Optional.of(new ChunkedFile(file.get(0), place));
  }

  private static String text(Tree chunk, String field) {
    return chunk.at(Pointer.of(field)) instanceof Value.Scalar scalar ? scalar.text() : "";
  }
}
