package io.triplesink.formats.internal.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a text may be when it is not what it is said to be. It only ever words a message. */
public enum Lookalike {
  TURTLE("(?i)@?(prefix\\s+[\\w.-]*:\\s*|base\\s+)<", "Turtle: " + use("turtle"), "TURTLE TRIG"),
  TRIPLES(
      "(<\\w+:[^\\s>]*>|_:\\w+)\\s+(<\\w+:[^\\s>]*>\\s|a\\s)",
      "Turtle or N-Triples: " + use("turtle"),
      "TURTLE TRIG NTRIPLES NQUADS TSV"),
  HTML("(?i)<(!doctype\\s+)?html\\b", "a web page: download the data itself", ""),
  GRAPHML("(?s)(<[?!].*?)?<graphml[\\s>]", "GraphML: " + use("graphml"), "GRAPHML"),
  XML("<\\?xml|<!DOCTYPE|<rdf:RDF\\s", "XML: for RDF/XML, " + use("rdfxml"), "RDFXML GRAPHML"),
  JSONLD("(\\[\\s*)?\\{\\s*\"@(context|graph)\"", "JSON-LD: " + use("jsonld"), "JSONLD"),
  JSON("(\\[\\s*)?\\{\\s*\"", "JSON: " + use("json"), "JSON JSONLD"),
  OWL(
      "(Prefix|Ontology)\\s*[(:]|format-version:",
      "an ontology that is not in RDF: save it as RDF/XML or Turtle",
      ""),
  COMPRESSED(
      "\\x1f\\x8b|BZh\\d1AY|\\xfd7zXZ|\\(\\xb5/\\xfd",
      "compressed data: unpack it, or end the file's name with .gz, .bz2, .xz or .zst",
      ""),
  ZIP("PK\\x03\\x04", "a ZIP archive or a workbook: unpack it, or save it as CSV", ""),
  PARQUET(
      "PAR1\\x15",
      "Parquet: convert it to JSON Lines, as with pandas.read_parquet(\"in.parquet\")"
          + ".to_json(\"out.jsonl\", orient=\"records\", lines=True)",
      "");

  /** How much of a text is looked at. */
  public static final int START_BYTES = 8 << 10;

  private static final Pattern PREAMBLE = Pattern.compile("(\\xef\\xbb\\xbf)?(\\s++|#[^\n]*+)*+");

  private final Pattern start;
  private final String advice;
  private final String readers;

  Lookalike(String start, String advice, String readers) {
    this.start = Pattern.compile(start);
    this.advice = advice;
    this.readers = readers;
  }

  /** What to do, if a text that starts with these bytes looks like something else. */
  public static Optional<String> advice(byte[] start, Format format) {
    return of(start)
        .filter(kind -> !List.of(kind.readers.split(" ")).contains(format.name()))
        .map(Lookalike::advice);
  }

  /** What to do with a text of this kind. */
  public String advice() {
    return "it looks like " + advice;
  }

  /** What a text that starts with these bytes looks like. */
  public static Optional<Lookalike> of(byte[] start) {
    String head = new String(start, 0, Math.min(start.length, START_BYTES), ISO_8859_1);
    String text = PREAMBLE.matcher(head).replaceFirst("");
    return Arrays.stream(values()).filter(kind -> kind.start.matcher(text).lookingAt()).findFirst();
  }

  /** The refusal of a text, with any advice. */
  public static BadRecordException explain(BadRecordException e, byte[] start, Format format) {
    return advice(start, format)
        .map(advice -> new BadRecordException(advice + " (" + e.getMessage() + ")"))
        .orElse(e);
  }

  private static String use(String format) {
    return "use --format " + format + " or value.format=" + format;
  }
}
