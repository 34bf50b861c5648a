package io.triplesink.formats.record;

import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every setting of decoding. The connector includes them, and the command's options set them. */
public final class FormatSettings {
  /** How a typed term becomes a cell. */
  public enum TermEncoding {
    LOSSLESS,
    PLAIN
  }

  /** What becomes of a triple in a named graph. */
  public enum NamedGraphs {
    AUTO,
    KEEP,
    MERGE,
    SKIP,
    COLLECTION
  }

  public static final Setting<Format> FORMAT =
      StoreSettings.choice(
          "value.format",
          Format.JSON,
          "`json`, `csv`, `tsv`, `ntriples`, `nquads`, `turtle`, `trig`, `jsonld`, `rdfxml` or"
              + " `graphml`. A `Content-Type` header that names one of these overrides it.");
  public static final Setting<TermEncoding> ENCODING =
      StoreSettings.choice(
          "term.encoding",
          TermEncoding.LOSSLESS,
          "`lossless` keeps a term's kind, language and datatype. `plain` stores bare values, as"
              + " TrustGraph does.");
  public static final Setting<NamedGraphs> NAMED_GRAPHS =
      StoreSettings.choice(
          "named.graphs",
          NamedGraphs.AUTO,
          "`keep` stores a quad's graph as its source, `merge` drops the graph's name, `skip` leaves"
              + " the quad out, and `collection` makes the name its collection. `auto` is `keep`."
              + " Where the layout keeps no sources, a record that names one is bad unless this is"
              + " `merge`.");

  public static final Setting<String> TRIPLES =
      field(
          "triples",
          "A JSON Pointer from the record to its list of triples, in which `*` stands for each"
              + " element or value. See [other shapes](records.md#other-shapes).");
  public static final Setting<String> SUBJECT =
      field(
          "subject",
          "A JSON Pointer from each element of that list to its subject, or a column's name or"
              + " number (from 1).");
  public static final Setting<String> PREDICATE = field("predicate", "The same for the predicate.");
  public static final Setting<String> OBJECT = field("object", "The same for the object.");
  public static final Setting<String> SOURCE =
      field(
          "source", "The same for the triple's source, from the element or else from the record.");
  public static final Setting<String> COLLECTION =
      field("collection", "The same for the collection, from the element or else from the record.");
  public static final Setting<Boolean> TRIM =
      StoreSettings.flag("cells.trim", false, "Strip outer white space from plain-text cells.");

  public static final Setting<Predicate<String>> PROPERTIES =
      new Setting<>(
          "fields.properties",
          "all",
          FormatSettings::names,
          "The names of the [properties](records.md#properties) to keep, with commas between them, or `all` or `none`.");

  public static final Setting<Boolean> ENTITIES =
      StoreSettings.flag(
          "entities",
          false,
          "Also store an extractor's [entities](records.md#entities), as the triples `E type T` and `E description D`.");

  /** The settings that say where a record's triples are. */
  public static final List<Setting<String>> FIELDS =
      List.of(TRIPLES, SUBJECT, PREDICATE, OBJECT, SOURCE, COLLECTION);

  public static final List<Setting<?>> ALL =
      Stream.<Setting<?>>concat(
              Stream.of(FORMAT, ENCODING, NAMED_GRAPHS, TRIM, ENTITIES, PROPERTIES),
              FIELDS.stream())
          .toList();

  private FormatSettings() {}

  private static Setting<String> field(String name, String doc) {
    return new Setting<>("fields." + name, "", FormatSettings::pointer, doc);
  }

  private static Predicate<String> names(String text) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Stream.of(text.split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .forEach(names::add);
    Parsers.expect(!names.isEmpty(), "names with commas between them, or all or none");
    if (names.size() == 1 && (names.contains("all") || names.contains("none"))) {
      return name -> names.contains("all");
    }
    return names::contains;
  }

  private static String pointer(String text) {
    Parsers.expect(
        !text.matches("0+|/.*~(?![01]).*"),
        "a JSON Pointer such as /a/b, a name, or a number from 1");
    return text;
  }
}
