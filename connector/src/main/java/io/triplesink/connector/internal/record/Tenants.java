package io.triplesink.connector.internal.record;

import io.triplesink.connector.internal.config.SinkSettings;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Parsers;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives each tenant its own keyspace. No other name that a record carries ever reaches CQL. */
final class Tenants {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z][a-z0-9_]{0,47}");

  private static final String NO_TENANT =
      "the record names no tenant: expected the field user or metadata.user, or the header user";

  private final SinkSettings.TenantSource source;
  private final @Nullable Pattern pattern;
  private final Map<String, String> keyspaces;
  private final String onlyKeyspace;
  private final @Nullable Workspaces workspaces;

  // Records come in runs of one topic and tenant, so the last answers are kept.
  private Map.@Nullable Entry<String, Optional<String>> lastTopic;
  private Map.@Nullable Entry<String, String> lastTenant;

  Tenants(Settings settings) {
    this.source = settings.get(SinkSettings.TENANT_SOURCE);
    this.pattern = settings.get(SinkSettings.TENANT_PATTERN).orElse(null);
    this.keyspaces = settings.get(SinkSettings.TENANT_KEYSPACES);
    this.onlyKeyspace = settings.get(StoreSettings.KEYSPACE);
    this.workspaces =
        settings.get(StoreSettings.LAYOUT) == LayoutKind.TRUSTGRAPH2 ? new Workspaces() : null;
  }

  /** The keyspace for a change on a topic, given the tenant that its record names, if any. */
  String keyspace(String topic, Supplier<Optional<String>> named, LayoutQuestions questions) {
    if (source == SinkSettings.TenantSource.NONE) {
      return onlyKeyspace;
    }
    Optional<String> ofTopic = tenantOf(topic);
    if (ofTopic.isPresent() && source.readsRecords()) {
      checkAgreement(ofTopic.get(), named);
    }
    String tenant = ofTopic.or(named).orElseThrow(() -> new BadRecordException(NO_TENANT));
    if (lastTenant == null || !lastTenant.getKey().equals(tenant)) {
      if (!source.readsTopics() && pattern != null && !pattern.matcher(tenant).matches()) {
        throw unmatched("tenant", tenant);
      }
      lastTenant = Map.entry(tenant, keyspaceOf(tenant));
    }
    if (workspaces != null && !keyspaces.containsKey(tenant)) {
      workspaces.check(tenant, lastTenant.getValue(), questions);
    }
    return lastTenant.getValue();
  }

  /**
   * In TrustGraph 2.3, a flow with a dot in its name gives a topic that seems to have a tenant. The
   * record cannot simply win: from 2.4 on, the topic is what keeps tenants apart.
   */
  private static void checkAgreement(String ofTopic, Supplier<Optional<String>> named) {
    String ofRecord;
    try {
      ofRecord = named.get().orElse("");
    } catch (BadRecordException namesNone) {
      return;
    }
    if (!ofRecord.isEmpty() && !ofRecord.equals(ofTopic)) {
      throw new BadRecordException(
          ("the record names tenant %s, but tenant.pattern finds %s in its topic's name: say which"
                  + " counts, with tenant.source=record (and no tenant.pattern) or tenant.source=topic")
              .formatted(Printable.quoted(ofRecord), Printable.quoted(ofTopic)));
    }
  }

  private Optional<String> tenantOf(String topic) {
    if (!source.readsTopics() || pattern == null) {
      return Optional.empty();
    }
    if (lastTopic == null || !lastTopic.getKey().equals(topic)) {
      Matcher match = pattern.matcher(topic);
      if (!match.matches() || (match.group(1) == null && !source.readsRecords())) {
        throw unmatched("topic", topic);
      }
      lastTopic = Map.entry(topic, Optional.ofNullable(match.group(1)));
    }
    return lastTopic.getValue();
  }

  private static BadRecordException unmatched(String kind, String name) {
    return new BadRecordException(
        kind + " " + Printable.quoted(name) + " does not match tenant.pattern");
  }

  private String keyspaceOf(String tenant) {
    String mapped = keyspaces.get(tenant);
    if (mapped != null) {
      return mapped;
    }
    String keyspace = workspaces == null ? tenant : Workspaces.keyspaceOf(tenant);
    if (!PLAIN_NAME.matcher(keyspace).matches()) {
      throw refused(
          tenant,
          workspaces == null
              ? "is not a lower-case keyspace name"
              : "gives no keyspace name of 1 to 48 characters");
    }
    if (Parsers.isSystemKeyspace(keyspace)) {
      throw refused(tenant, "is the name of one of Cassandra's own keyspaces");
    }
    if (keyspaces.containsValue(keyspace)) {
      throw refused(tenant, "is the name of another tenant's keyspace");
    }
    return keyspace;
  }

  private static BadRecordException refused(String tenant, String why) {
    return new BadRecordException(
        "tenant "
            + Printable.quoted(tenant)
            + " "
            + why
            + ": give it a keyspace in tenant.keyspaces");
  }
}
