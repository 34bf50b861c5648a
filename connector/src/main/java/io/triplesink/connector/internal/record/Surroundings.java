package io.triplesink.connector.internal.record;

import io.triplesink.connector.internal.config.SinkSettings.RecordKey;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.SourceKey;
import io.triplesink.graph.text.Printable;
import java.util.Date;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** What a record's key, headers and topic say of its collection, its source and its tenant. */
final class Surroundings implements Destination {
  /** The settings that bear on them. */
  record Rules(Tenants tenants, String collectionName, RecordKey key) {}

  /** Where a keyed source is, which is all that its tombstone will reach. */
  private record Home(String keyspace, String collection, String source) {}

  private final SinkRecord record;
  private final Rules rules;
  private final LayoutQuestions questions;
  private final @Nullable Home home;

  Surroundings(SinkRecord record, Rules rules, LayoutQuestions questions) {
    this.record = record;
    this.rules = rules;
    this.questions = questions;
    this.home = rules.key() == RecordKey.SOURCE ? home() : null;
  }

  static @Nullable Object key(SinkRecord record) {
    return record.key() == null ? null : Structs.plain(record.key(), record.keySchema());
  }

  /** The last header of a name, in any letter case. What was read as a date has lost its text. */
  static Optional<String> header(SinkRecord record, String name) {
    return headerValue(record, name)
        .map(
            found ->
                Decoder.text(
                    "the header " + name,
                    found instanceof Date ? found : Structs.plain(found, null)));
  }

  Origin origin(String scope) {
    if (home != null) {
      GivenSource keyed = new GivenSource(GivenSource.Role.WHOLE, home::source);
      return new Origin(home::collection, scope, null, keyed, this);
    }
    // A bare header may be another program's, and need not be text where sources are not kept.
    GivenSource.Role role =
        headerValue(record, GivenSource.NAMED_HEADER).isPresent()
            ? GivenSource.Role.FALLBACK
            : GivenSource.Role.HEADER;
    GivenSource source =
        headerValue(record, "source").isEmpty()
            ? GivenSource.NONE
            : new GivenSource(role, () -> header(record, "source").orElse(""));
    return new Origin(this::collection, scope, null, source, this);
  }

  String keyspace(@Nullable String tenant) {
    return rules
        .tenants()
        .keyspace(
            record.topic(),
            () -> Optional.ofNullable(tenant).or(() -> header(record, "user")),
            questions);
  }

  @Override
  public boolean keepsSources(@Nullable String tenant) {
    return questions.keeps(keyspace(tenant), LayoutQuestions.Kept.SOURCES);
  }

  @Override
  public boolean keepsProperties(@Nullable String tenant) {
    return questions.keeps(keyspace(tenant), LayoutQuestions.Kept.PROPERTIES);
  }

  @Override
  public boolean keepsAnyLiteral(@Nullable String tenant) {
    return questions.keeps(keyspace(tenant), LayoutQuestions.Kept.ANY_LITERAL);
  }

  @Override
  public void check(Entry entry) {
    if (home != null
        && !(home.collection().equals(entry.change().collection())
            && home.keyspace().equals(keyspace(entry.tenant())))) {
      throw new BadRecordException(
          ("the record names another collection or tenant than %s in keyspace %s, where a tombstone"
                  + " with its key would look: name them in the headers collection and user")
              .formatted(Printable.quoted(home.collection()), home.keyspace()));
    }
    if (home == null && record.value() == null) {
      checkHeaderAgrees(entry.change().collection());
    }
    questions.check(entry.change(), () -> keyspace(entry.tenant()));
  }

  /**
   * A value with this key would go to the header's collection, so the key may be only a row's id.
   */
  private void checkHeaderAgrees(String ofKey) {
    String ofHeader = header(record, "collection").orElse(ofKey);
    if (!ofHeader.equals(ofKey)) {
      throw new BadRecordException(
          ("the tombstone's key names the collection %s and its header names %s, so nothing is changed:"
                  + " make them agree, or leave the header out")
              .formatted(Printable.quoted(ofKey), Printable.quoted(ofHeader)));
    }
  }

  private Home home() {
    SourceKey key = Decoder.keySource(key(record));
    String collection =
        Optional.ofNullable(key.collection())
            .or(this::namedCollection)
            .orElseThrow(() -> needs("collection", "set collection.name, or send"));
    Supplier<Optional<String>> tenant =
        () -> Optional.of(header(record, "user").orElseThrow(() -> needs("user", "send")));
    return new Home(
        rules.tenants().keyspace(record.topic(), tenant, questions), collection, key.source());
  }

  private static BadRecordException needs(String name, String fix) {
    return new BadRecordException(
        "with record.key=source the %s cannot come from the value, since a tombstone has none: %s the header %1$s"
            .formatted(name, fix));
  }

  private String collection() {
    return namedCollection()
        .or(() -> Optional.ofNullable(key(record)).map(Decoder::keyCollection))
        .orElse("default");
  }

  private Optional<String> namedCollection() {
    return header(record, "collection")
        .or(
            () ->
                Optional.of(rules.collectionName())
                    .filter(name -> !name.isEmpty())
                    .map(name -> name.replace("${topic}", record.topic())));
  }

  private static Optional<Object> headerValue(SinkRecord record, String name) {
    Object value = null;
    for (Header header : record.headers()) {
      if (header.key().equalsIgnoreCase(name)) {
        value = header.value();
      }
    }
    return Optional.ofNullable(value);
  }
}
