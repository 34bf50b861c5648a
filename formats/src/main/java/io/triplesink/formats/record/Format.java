package io.triplesink.formats.record;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The syntax of a record or file. Settings spell it as the lower-case name. */
public enum Format {
  JSON("application/json application/jsonl application/x-ndjson", ".json .jsonl .ndjson"),
  NTRIPLES("application/n-triples", ".nt"),
  NQUADS("application/n-quads", ".nq"),
  TURTLE("text/turtle", ".ttl"),
  TRIG("application/trig", ".trig"),
  JSONLD("application/ld+json", ".jsonld"),
  RDFXML("application/rdf+xml", ".rdf .owl .xml"),
  CSV("text/csv", ".csv"),
  TSV("text/tab-separated-values", ".tsv"),
  GRAPHML("application/graphml+xml", ".graphml");

  private final String contentTypes;
  private final String extensions;

  Format(String contentTypes, String extensions) {
    this.contentTypes = contentTypes;
    this.extensions = extensions;
  }

  /** The value of a {@code Content-Type} header that selects this format. */
  public String contentType() {
    return words(contentTypes).get(0);
  }

  /** Whether blank nodes keep their labels, so that records and files can share them. */
  public boolean keepsLabels() {
    return this != TURTLE && this != TRIG && this != JSONLD && this != RDFXML;
  }

  /** Whether it is XML, which declares its own encoding. */
  public boolean isXml() {
    return this == RDFXML || this == GRAPHML;
  }

  /** The format that a {@code Content-Type} header names, whatever its case and parameters. */
  public static Optional<Format> ofContentType(String header) {
    String type = header.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> words(format.contentTypes).contains(type))
        .findFirst();
  }

  /**
   * The format that a file's extension names, in any letter case and before that of a compression.
   */
  public static Optional<Format> ofFileName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|bz2|xz|zst)$", "");
    return Arrays.stream(values())
        .filter(format -> words(format.extensions).stream().anyMatch(name::endsWith))
        .findFirst();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
