package io.triplesink.connector.internal.config;

import io.triplesink.formats.record.FormatSettings;
import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.StoreSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The settings that the connector adds to those of the store and the formats. */
public final class SinkSettings {
  /** Where a record's stamp comes from. */
  public enum Timestamp {
    RECORD,
    ARRIVAL
  }

  /** What a record's key names. */
  public enum RecordKey {
    COLLECTION,
    SOURCE
  }

  /** Where a record's tenant comes from. */
  public enum TenantSource {
    NONE,
    RECORD,
    TOPIC,
    TOPIC_OR_RECORD;

    public boolean readsRecords() {
      return this == RECORD || this == TOPIC_OR_RECORD;
    }

    public boolean readsTopics() {
      return this == TOPIC || this == TOPIC_OR_RECORD;
    }
  }

  public static final Setting<Integer> LINGER_MS =
      StoreSettings.number(
          "linger.ms",
          5,
          0,
          3_600_000,
          "The longest that a record waits for others to join its write. A task that is behind waits up to half a second.");
  public static final Setting<Timestamp> TIMESTAMP =
      StoreSettings.choice(
          "write.timestamp",
          Timestamp.RECORD,
          "`record` orders changes by their records' times. `arrival` uses the worker's clock: it"
              + " reloads a deleted collection from an old topic, and is safe only where each"
              + " collection keeps to one partition.");
  public static final Setting<Boolean> DELETES =
      StoreSettings.flag(
          "deletes.enabled",
          true,
          "When false, every record that deletes or replaces is a bad record.");
  public static final Setting<String> COLLECTION =
      StoreSettings.text(
          "collection.name", "The collection of records that name none. It may hold `${topic}`.");
  public static final Setting<RecordKey> RECORD_KEY =
      StoreSettings.choice(
          "record.key",
          RecordKey.COLLECTION,
          "`collection`, or `source`: the key names a [source](../guides/documents.md), each record"
              + " replaces that source, and a tombstone retracts it. The collection must then come"
              + " from `collection.name` or the header.");
  public static final Setting<TenantSource> TENANT_SOURCE =
      StoreSettings.choice(
          "tenant.source",
          TenantSource.NONE,
          "`none`, or a keyspace for each tenant, named by the `record` (field `user` or"
              + " `metadata.user`, else header `user`) or by the `topic`. `topic_or_record` asks the"
              + " record where the first group of `tenant.pattern` takes no part in the match,"
              + " and refuses a record that names another tenant than its topic.");
  public static final Setting<Optional<Pattern>> TENANT_PATTERN =
      new Setting<>(
          "tenant.pattern",
          "",
          SinkSettings::pattern,
          "A regular expression. With `record`, a tenant must match it. With `topic`, the topic"
              + " must, and its first group is the tenant.");
  public static final Setting<Map<String, String>> TENANT_KEYSPACES =
      new Setting<>(
          "tenant.keyspaces",
          "",
          SinkSettings::keyspaces,
          "`tenant=keyspace` pairs, separated by commas, for tenants whose names are not"
              + " lower-case keyspace names.");

  static final List<Setting<?>> ALL =
      Stream.<List<? extends Setting<?>>>of(
              StoreSettings.FOR_WRITERS,
              List.of(LINGER_MS, TIMESTAMP, DELETES, COLLECTION, RECORD_KEY),
              FormatSettings.ALL,
              List.of(TENANT_SOURCE, TENANT_PATTERN, TENANT_KEYSPACES))
          .<Setting<?>>flatMap(List::stream)
          .toList();

  private SinkSettings() {}

  private static Optional<Pattern> pattern(String text) {
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(Pattern.compile(text));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "expected a regular expression (" + e.getDescription() + ")", e);
    }
  }

  private static Map<String, String> keyspaces(String text) {
    Map<String, String> keyspaces = new HashMap<>();
    for (String pair : Parsers.list(text)) {
      int equals = pair.lastIndexOf('=');
      Parsers.expect(equals > 0, "tenant=keyspace pairs, separated by commas");
      String keyspace = Parsers.keyspace(pair.substring(equals + 1).strip());
      Parsers.expect(
          keyspaces.put(pair.substring(0, equals).strip(), keyspace) == null, "each tenant once");
    }
    return keyspaces;
  }
}
