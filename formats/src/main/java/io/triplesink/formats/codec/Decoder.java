package io.triplesink.formats.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.csv.CsvRecords;
import io.triplesink.formats.internal.graphml.EdgeReader;
import io.triplesink.formats.internal.graphml.EdgeRecords;
import io.triplesink.formats.internal.json.Json;
import io.triplesink.formats.internal.json.JsonRecords;
import io.triplesink.formats.internal.json.RecordKeys;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.rdf.GuardedXml;
import io.triplesink.formats.internal.rdf.Labels;
import io.triplesink.formats.internal.rdf.RdfParser;
import io.triplesink.formats.internal.rdf.RdfRecords;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.ContentType;
import io.triplesink.formats.internal.record.Lookalike;
import io.triplesink.formats.internal.record.Utf8;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.SourceKey;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Turns records into changes. Thread-safe. Bad input is always a {@link BadRecordException}. */
public final class Decoder {
  private static final int MOST_VARIANTS = 32;

  private final Settings settings;
  private final Format format;
  private final NamedGraphs namedGraphs;
  private final boolean tenants;
  private final Terms terms;
  private final Mapping mapping;
  private final Predicate<String> properties;
  private final boolean entities;

  /** The decoders for the content types that records have had of late. */
  private final Map<String, Decoder> variants = new ConcurrentHashMap<>();

  /**
   * Follows {@link FormatSettings}. With {@code tenants} false, the field {@code user} is ignored
   * and entries have no tenant.
   */
  public Decoder(Settings settings, boolean tenants) {
    this.settings = settings;
    this.format = settings.get(FormatSettings.FORMAT);
    this.namedGraphs = settings.get(FormatSettings.NAMED_GRAPHS);
    this.tenants = tenants;
    String scope = settings.values().get(ContentType.SCOPE);
    this.terms =
        new Terms(
            settings.get(FormatSettings.ENCODING),
            settings.get(FormatSettings.TRIM),
            scope == null ? "" : Labels.suffix(scope));
    this.mapping = Mapping.of(settings);
    this.properties = settings.get(FormatSettings.PROPERTIES);
    this.entities = settings.get(FormatSettings.ENTITIES);
  }

  /**
   * Decodes a record's value: bytes, a string or, for JSON and JSON-LD, a tree of maps and lists.
   *
   * @param contentType the record's header of that name, whose type and parameters win over the
   *     settings
   * @throws BadRecordException if the record is bad as a whole
   */
  public Decoded decode(Object value, @Nullable String contentType, Origin origin) {
    if (contentType == null) {
      return decode(value, origin);
    }
    if (variants.size() > MOST_VARIANTS) {
      variants.clear();
    }
    return variants.computeIfAbsent(contentType, this::following).decode(value, origin);
  }

  private Decoded decode(Object value, Origin origin) {
    ChangeCollector changes = new ChangeCollector(namedGraphs, properties, origin);
    Terms own = termsOf(origin);
    switch (format) {
      case JSON ->
          new JsonRecords(own, mapping, tenants, entities)
              .read(isTree(value) ? value : content(value), changes);
      case GRAPHML -> {
        EdgeRecords out = new EdgeRecords(own, mapping, changes);
        changes.whole(() -> EdgeReader.read(xml(value), entities, out, changes::warn));
      }
      case CSV, TSV -> {
        CsvRecords rows = new CsvRecords(own, tenants, changes);
        changes.whole(() -> Uncheck.run(() -> rows.read(content(value), format, mapping)));
      }
      default -> {
        RdfRecords out = new RdfRecords(own, changes);
        changes.whole(() -> Uncheck.run(() -> readRdf(value, origin, out)));
      }
    }
    return changes.finish();
  }

  /**
   * A record that is all of a document has blank nodes of its own. They are scoped by the
   * document's name, so that its next version has the same ones.
   */
  private Terms termsOf(Origin origin) {
    return origin.source().role() == GivenSource.Role.WHOLE && format.keepsLabels()
        ? terms.labelled(Labels.suffix(origin.source().name().get()))
        : terms;
  }

  private static GuardedXml xml(Object value) {
    checkSize(value);
    return value instanceof byte[] bytes
        ? new GuardedXml(new ByteArrayInputStream(bytes))
        : new GuardedXml(new StringReader(content(value)));
  }

  private void readRdf(Object value, Origin origin, RdfRecords out) throws IOException {
    RdfParser parser = new RdfParser(format, origin.scope(), origin.base());
    try {
      if (format == Format.RDFXML && value instanceof byte[] bytes) {
        checkSize(bytes);
        parser.parse(new ByteArrayInputStream(bytes), out);
      } else {
        parser.parse(
            format == Format.JSONLD && isTree(value) ? Json.document(value) : content(value), out);
      }

    } catch (BadRecordException e) {
      // Lines may be from the middle of a file, and then say nothing of what it is.
      if (format.keepsLabels() || isTree(value)) {
        throw e;
      }
      byte[] start = value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8);
      throw Lookalike.explain(e, start, format);
    }
  }

  /** A record that brings a mapping brings all of it: half of another would misread it. */
  private Decoder following(String contentType) {
    try {
      Map<String, String> own = ContentType.parameters(contentType);
      Map<String, String> all = new HashMap<>(settings.values());
      if (FormatSettings.FIELDS.stream().anyMatch(field -> own.containsKey(field.name()))) {
        FormatSettings.FIELDS.forEach(field -> all.remove(field.name()));
      }
      all.putAll(own);
      all.put(
          FormatSettings.FORMAT.name(), Format.ofContentType(contentType).orElse(format).name());
      return new Decoder(new Settings(all), tenants);
    } catch (IllegalArgumentException e) {
      throw new BadRecordException(
          "the header Content-Type cannot be used: "
              + Printable.of(String.valueOf(e.getMessage())));
    }
  }

  /** A content type by which a record's blank nodes are apart from those of any other scope. */
  public static String scoped(String contentType, String scope) {
    return contentType + ContentType.suffix(Map.of(ContentType.SCOPE, scope));
  }

  /** The deletion, retraction or removal that a record with this key and no value asks for. */
  public Entry tombstone(@Nullable Object key, Origin origin) {
    if (key == null) {
      throw new BadRecordException("the tombstone has no key to name the collection to delete");
    }
    return RecordKeys.tombstone(key, terms, tenants, namedGraphs, origin);
  }

  /** The source that a key names, on a topic that is keyed by source. */
  public static SourceKey keySource(@Nullable Object key) {
    if (key == null) {
      throw new BadRecordException(
          "the record has no key to name its source, which record.key=source needs");
    }
    return RecordKeys.source(key);
  }

  /** The collection that a key names: the one that a tombstone with this key would act on. */
  public static String keyCollection(Object key) {
    return RecordKeys.collection(key);
  }

  /** The text of a header or key. {@code what} begins any message, as in "the header user". */
  public static String text(String what, Object value) {
    return Utf8.text(what, value);
  }

  private static boolean isTree(Object value) {
    return value instanceof Map || value instanceof List;
  }

  private static String content(Object value) {
    checkSize(value);
    return Utf8.withoutMark(Utf8.text("the record", value));
  }

  private static void checkSize(Object value) {
    if (isTooLarge(value)) {
      throw new BadRecordException(Limits.TOO_LARGE);
    }
    if ("".equals(value) || (value instanceof byte[] bytes && bytes.length == 0)) {
      throw new BadRecordException("the record is empty");
    }
  }

  private static boolean isTooLarge(Object value) {
    if (value instanceof String text) {
      return text.length() > Limits.RECORD_BYTES / 3
          && text.getBytes(UTF_8).length > Limits.RECORD_BYTES;
    }
    return value instanceof byte[] bytes && bytes.length > Limits.RECORD_BYTES;
  }
}
