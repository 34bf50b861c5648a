package io.triplesink.formats.record;

import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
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

  /** The {@code fields.*} settings. */
  public static final List<Setting<String>> FIELDS =
      List.of(TRIPLES, SUBJECT, PREDICATE, OBJECT, SOURCE, COLLECTION);

  public static final List<Setting<?>> ALL =
      Stream.<Setting<?>>concat(Stream.of(FORMAT, ENCODING, NAMED_GRAPHS, TRIM), FIELDS.stream())
          .toList();

  private FormatSettings() {}

  private static Setting<String> field(String name, String doc) {
    return new Setting<>("fields." + name, "", FormatSettings::pointer, doc);
  }

  private static String pointer(String text) {
    Parsers.expect(
        !text.matches("0+|/.*~(?![01]).*"),
        "a JSON Pointer such as /a/b, a name, or a number from 1");
    return text;
  }
}
