package io.triplesink.cli.input;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.codec.Splitter;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings;
import io.triplesink.formats.record.Piece;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that read triples. */
public final class InputOptions {
  enum BlankNodes {
    SHARED,
    FILE
  }

  @Option(
      names = "--collection",
      paramLabel = "C",
      description = "The collection of triples that name none. Default: default.")
  private @Nullable String collection;

  @Option(
      names = "--format",
      paramLabel = "F",
      description =
          "json, csv, tsv, ntriples, nquads, turtle, trig, jsonld, rdfxml or graphml. Default: by"
              + " the file's extension; json on standard input.")
  private @Nullable Format format;

  @Option(
      names = "--base",
      paramLabel = "IRI",
      description = "What relative IRIs are resolved against.")
  private @Nullable String base;

  @Option(
      names = "--field",
      paramLabel = "NAME=PLACE",
      description =
          "Where triples, subject, predicate, object, source or collection is: a JSON Pointer, or a"
              + " column's name or number. With properties, the names to keep, or none.")
  private Map<String, String> fields = new LinkedHashMap<>();

  @Option(names = "--trim", description = "Strip outer white space from plain-text cells.")
  private boolean trim;

  @Option(
      names = "--entities",
      description = "Also store the types and descriptions of an extractor's entities.")
  private boolean entities;

  @Option(
      names = "--blank-nodes",
      paramLabel = "B",
      description =
          "shared (the default): a label such as _:b0 is one node in all files. file: each file has"
              + " its own.")
  private @Nullable BlankNodes blankNodes;

  public Optional<String> collection() {
    Optional<String> name = Optional.ofNullable(collection);
    name.ifPresent(Keys::check);
    return name;
  }

  /** The inputs that arguments name, all checked before any is read. "-" is standard input. */
  public List<Input> inputs(List<String> names) {
    Map<String, String> settings = settings();
    BiConsumer<Input, Piece> watcher =
        blankNodes == null && names.size() > 1 ? new SharedLabels()::see : (input, piece) -> {};
    boolean own = blankNodes == BlankNodes.FILE;
    return names.stream()
        .map(name -> new Input(file(name), format(name), base, settings, own, watcher))
        .toList();
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    fields.forEach(
        (name, place) -> {
          field(name).parse(place);
          settings.put(field(name).name(), place);
        });
    if (entities) {
      settings.put(FormatSettings.ENTITIES.name(), "true");
    }
    if (trim) {
      settings.put(FormatSettings.TRIM.name(), "true");
    }
    return settings;
  }

  private static Setting<?> field(String name) {
    for (Setting<?> field : FormatSettings.ALL) {
      if (field.name().equals("fields." + name)) {
        return field;
      }
    }
    throw new IllegalArgumentException(
        "--field names %s: expected triples, subject, predicate, object, source, collection or properties"
            .formatted(Printable.quoted(name)));
  }

  private static @Nullable Path file(String name) {
    if (name.equals("-")) {
      return null;
    }
    Path file = Path.of(name);
    if (Files.notExists(file) || Files.isDirectory(file)) {
      String why = Files.isDirectory(file) ? "it is a folder" : "no such file";
      throw new Failure("cannot read " + name + ": " + why);
    }
    return file;
  }

  private Format format(String name) {
    return Optional.ofNullable(format)
        .or(() -> name.equals("-") ? Optional.of(Format.JSON) : Format.ofFileName(name))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "cannot tell the format of " + name + " from its extension: " + advice(name)));
  }

  /** Only a regular file is looked at, since what is read from a pipe is gone. */
  private static String advice(String name) {
    Path file = Path.of(name);
    try (InputStream in =
        Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
      return Splitter.advice(name, in).orElse("add --format");
    } catch (IOException e) {
      throw Failure.reading(name, e);
    }
  }
}
