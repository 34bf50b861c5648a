package io.triplesink.cli.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.graph.admin.Digest;
import io.triplesink.graph.admin.Exporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What one run of {@code export} wrote. Its file comes last, so a folder without it holds no
 * export.
 *
 * @param collections all that were exported, with what this share holds of each
 */
record Manifest(
    Start start, String finished, Map<String, Contents> collections, List<LinesFile> files) {
  static final String NAME = "manifest.json";

  /** Every later release reads this format. */
  static final int FORMAT = 1;

  private static final String CHECKSUM = "checksum";

  /**
   * What is known before the first claim is read. Its time is that after the marks were.
   *
   * @param chosen the collections that were asked for, or none for all
   * @param found those that there were
   */
  record Start(
      int format,
      String keyspace,
      Exporter.Shape shape,
      Share share,
      List<String> chosen,
      List<String> found,
      String time,
      LinesFile marks) {
    /** Whether another run reads the same thing in the same way. */
    boolean readsAs(String otherKeyspace, Exporter.Shape otherShape, List<String> otherChosen) {
      return keyspace.equals(otherKeyspace)
          && shape.table().equals(otherShape.table())
          && chosen.equals(otherChosen);
    }
  }

  /** Some claims of a collection, and whether any of them has a source, and any properties. */
  record Contents(Digest digest, boolean sourced, boolean properties) {
    static final Contents NONE = new Contents(Digest.NONE, false, false);

    Contents plus(Contents other) {
      return new Contents(
          digest.plus(other.digest), sourced || other.sourced, properties || other.properties);
    }
  }

  /** The manifests in a folder, in order of name. */
  static List<Path> in(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file -> file.getFileName().toString().matches("(part-\\d+-of-\\d+-)?manifest\\.json"))
          .sorted()
          .toList();
    }
  }

  static Manifest read(Path file) throws IOException {
    try {
      if (!(Lines.JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode tree)
          || !tree.has(CHECKSUM)) {
        throw new Failure(file + " is not the manifest of an export");
      }
      String checksum = tree.remove(CHECKSUM).asText();
      if (tree.at("/start/format").asInt() > FORMAT) {
        throw new Failure(file + " is in a format that only a later release of TripleSink reads");
      }
      if (!checksum.equals(checksum(tree))) {
        throw new Failure(file + " has been altered: it does not match its own checksum");
      }
      return Lines.JSON.treeToValue(tree, Manifest.class);
    } catch (JsonProcessingException e) {
      throw new Failure(file + " is cut short or altered: it is not the JSON of a manifest", e);
    }
  }

  void write(Path folder) throws IOException {
    ObjectNode tree = Lines.JSON.valueToTree(this);
    tree.put(CHECKSUM, checksum(tree));
    Path file = folder.resolve(start.share().prefix() + NAME);
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    Files.writeString(draft, tree.toPrettyString() + "\n");
    Lines.sync(draft);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    Lines.sync(folder);
  }

  /** It is of the values, so that a copy with other line ends still matches. */
  private static String checksum(ObjectNode tree) {
    return DigestUtils.sha256Hex(tree.toString());
  }
}
