package io.triplesink.formats.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.record.Utf8;
import io.triplesink.formats.internal.record.Written;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.SourceKey;
import io.triplesink.formats.record.SourceNotKeptException;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a record's key, strictly: a key that is misread deletes the wrong thing. */
public final class RecordKeys {
  private static final Set<Field> ALLOWED =
      Set.of(
          Field.COLLECTION, Field.USER, Field.GRAPH, Field.SUBJECT, Field.PREDICATE, Field.OBJECT);
  private static final Set<Field> OF_SOURCES = Set.of(Field.COLLECTION, Field.GRAPH);

  private static final Set<String> CONNECT_ENVELOPE = Set.of("schema", "payload");

  private RecordKeys() {}

  /** The collection that a key names. */
  public static String collection(Object key) {
    return judged(() -> collectionOf(parse(key)));
  }

  /** The source that a key names, where every key does. */
  public static SourceKey source(Object key) {
    return judged(
        () -> {
          Value value = parse(key);
          if (!(value instanceof Fields fields)) {
            return new SourceKey(null, notEmpty(((Value.Scalar) value).text()));
          }
          refuseOthers(fields, OF_SOURCES, "g and collection");
          return new SourceKey(fields.text(Field.COLLECTION), notEmpty(fields.text(Field.GRAPH)));
        });
  }

  /** What a tombstone with this key deletes. */
  public static Entry tombstone(
      Object key, Terms terms, boolean tenants, NamedGraphs graphs, Origin origin) {
    return judged(
        () -> {
          Entry entry =
              origin.source().role() == GivenSource.Role.WHOLE
                  ? retraction(origin)
                  : entry(parse(key), new JsonTerms(terms, tenants), graphs, origin);
          origin.destination().check(entry);
          return entry;
        });
  }

  /** Of a key that has been read as a {@link #source}. */
  private static Entry retraction(Origin origin) {
    requireSources(null, origin);
    return new Entry(
        null,
        new Change.Retraction(origin.collection().get(), origin.source().name().get(), false));
  }

  private static Entry entry(Value key, JsonTerms json, NamedGraphs graphs, Origin origin) {
    String collection = collectionOf(key);
    Fields fields = key instanceof Fields object ? object : Fields.NONE;
    String tenant = json.tenants() ? fields.text(Field.USER) : null;
    // A key that mentions a source must name one: without it, far more would be deleted.
    String own = fields.mentions(Field.GRAPH) ? notEmpty(json.graph(fields)) : null;
    if (Field.CELLS.stream().anyMatch(fields::mentions)) {
      Written written = json.triple(fields);
      written.checkLiterals(origin.destination(), tenant);
      String source = own == null ? givenSource(tenant, origin) : kept(own, tenant, graphs, origin);
      return new Entry(tenant, new Change.Removal(collection, written.triple(), source));
    }
    if (own != null) {
      requireSources(tenant, origin);
      return new Entry(tenant, new Change.Retraction(collection, own, false));
    }
    if (!givenSource(tenant, origin).isEmpty()) {
      throw new Fault(
          "names a whole collection, but the header names a source: put that in the key as g to"
              + " retract it, or leave the header out to delete the collection");
    }
    return new Entry(tenant, new Change.Deletion(collection));
  }

  /** The source of a key's triple, which is dropped only on request and where it is not kept. */
  private static String kept(
      String source, @Nullable String tenant, NamedGraphs graphs, Origin origin) {
    if (origin.destination().keepsSources(tenant)) {
      return source;
    }
    if (graphs != NamedGraphs.MERGE) {
      throw SourceNotKeptException.named("the key names the source " + Fault.list(List.of(source)));
    }
    return "";
  }

  /** The source in the record's header, or empty text if it has no such header. */
  private static String givenSource(@Nullable String tenant, Origin origin) {
    if (origin.source().role() == GivenSource.Role.ABSENT) {
      return "";
    }
    if (!origin.destination().keepsSources(tenant)) {
      throw SourceNotKeptException.removal();
    }
    String source = origin.source().name().get();
    if (source.isEmpty()) {
      throw new BadRecordException(
          "the tombstone's header source is empty, so nothing is changed: name the source, or leave"
              + " the header out");
    }
    return source;
  }

  private static void requireSources(@Nullable String tenant, Origin origin) {
    if (!origin.destination().keepsSources(tenant)) {
      throw new Fault("names a source, but " + Destination.KEEPS_NO_SOURCES);
    }
  }

  private static String notEmpty(@Nullable String source) {
    if (source == null || source.isEmpty()) {
      throw new Fault("has a null or empty source, so nothing is changed: name the source");
    }
    return source;
  }

  private static void refuseOthers(Fields key, Set<Field> allowed, String names) {
    String other = key.other(allowed);
    if (other != null) {
      throw new Fault("has the field " + Printable.quoted(other) + ", expected only " + names);
    }
  }

  private static String collectionOf(Value key) {
    String collection = key instanceof Value.Scalar name ? name.text() : named((Fields) key);
    Keys.check(collection);
    return collection;
  }

  private static String named(Fields key) {
    refuseOthers(key, ALLOWED, "collection, user, g, s, p and o");
    String collection = key.text(Field.COLLECTION);
    if (collection == null) {
      throw new Fault("has no collection");
    }
    return collection;
  }

  private static Value parse(Object key) {
    if (key instanceof Map) {
      return json(key);
    }
    String text = Utf8.withoutMark(Utf8.text("the key", key));
    if (text.length() > Limits.RECORD_BYTES) {
      throw new BadRecordException(Limits.TOO_LARGE);
    }
    String start = text.stripLeading();
    return start.startsWith("{") || start.startsWith("\"")
        ? json(text)
        : new Value.Scalar(text, JsonToken.VALUE_STRING);
  }

  private static Value json(Object key) {
    try {
      return Json.read(key, RecordKeys::onlyValue);
    } catch (BadRecordException e) {
      throw new Fault("cannot be read: " + e.getMessage());
    }
  }

  private static Value onlyValue(JsonParser parser) throws IOException {
    parser.nextToken();
    Value value = Tree.read(parser).value();
    if (parser.nextToken() != null) {
      throw new Fault("has more after its first JSON value");
    }
    return value instanceof Fields fields && fields.all().keySet().equals(CONNECT_ENVELOPE)
        ? payload(fields)
        : value;
  }

  private static Value payload(Fields envelope) {
    Value payload = requireNonNull(envelope.named("payload"));
    if (payload instanceof Fields || (payload instanceof Value.Scalar it && it.isString())) {
      return payload;
    }
    throw new Fault("has " + payload.kind() + " as its payload, expected text or a JSON object");
  }

  private static <T> T judged(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Fault e) {
      throw new BadRecordException("the key " + e.getMessage());
    } catch (IllegalArgumentException e) {
      throw new BadRecordException("the key cannot be used: " + e.getMessage());
    }
  }
}
