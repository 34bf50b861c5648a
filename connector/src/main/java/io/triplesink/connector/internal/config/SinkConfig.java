package io.triplesink.connector.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.GraphSettings;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.SettingNames;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;

/** A connector's whole configuration: our settings, and those of Connect's that bear on them. */
public record SinkConfig(Settings settings) {
  private static final String TASK = "triplesink.task";
  private static final String TOLERANCE = "errors.tolerance";
  private static final String DEAD_LETTER_TOPIC = "errors.deadletterqueue.topic.name";
  private static final String LOG_ERRORS = "errors.log.enable";
  private static final Pattern BEFORE_THE_TASK =
      Pattern.compile(
          "(transforms|predicates)(\\..*)?|(key|value|header)\\.converter|consumer\\.override\\.isolation\\.level");

  private static SinkConfig of(Map<String, String> values) {
    Map<String, String> given = new HashMap<>(values);
    given.values().removeIf(Objects::isNull);
    return new SinkConfig(new Settings(given));
  }

  /** Throws if anything is wrong. */
  public static SinkConfig checked(Map<String, String> values) {
    SinkConfig config = of(values);
    if (!config.problems().isEmpty()) {
      throw new ConfigException(String.join("; ", config.problems().values()));
    }
    return config;
  }

  public static Map<String, String> forTask(Map<String, String> values, int task) {
    Map<String, String> own = new HashMap<>(values);
    own.put(TASK, Integer.toString(task));
    return own;
  }

  public static ConfigDef definition() {
    ConfigDef definition = new ConfigDef();
    for (Setting<?> setting : SinkSettings.ALL) {
      boolean required = setting.fallback() == null;
      definition.define(
          setting.name(),
          type(setting),
          required ? ConfigDef.NO_DEFAULT_VALUE : setting.fallback(),
          required ? ConfigDef.Importance.HIGH : ConfigDef.Importance.MEDIUM,
          setting.doc());
    }
    return definition;
  }

  /** Every setting's value, with a message on each that is wrong, alone or beside another. */
  public static Config validate(Map<String, String> values) {
    Map<String, ConfigValue> results = new LinkedHashMap<>(definition().validateAll(values));
    of(values)
        .problems()
        .forEach(
            (name, problem) -> {
              ConfigValue result = results.computeIfAbsent(name, ConfigValue::new);
              result.errorMessages().clear();
              result.addErrorMessage(problem);
            });
    return new Config(List.copyOf(results.values()));
  }

  /** What is wrong, by the name of the setting to change. */
  private Map<String, String> problems() {
    Map<String, String> problems = new LinkedHashMap<>();
    for (Setting<?> setting : SinkSettings.ALL) {
      try {
        settings.get(setting);
      } catch (IllegalArgumentException e) {
        problems.put(setting.name(), String.valueOf(e.getMessage()));
      }
    }
    for (String name : settings.values().keySet()) {
      NearMisses.problemWith(name).ifPresent(problem -> problems.put(name, problem));
    }
    if (toleratesErrors() && !hasDeadLetterTopic() && !text(LOG_ERRORS).equalsIgnoreCase("true")) {
      problems.put(
          TOLERANCE,
          "%s=all would drop bad records without a trace: set %s, or %s=true"
              .formatted(TOLERANCE, DEAD_LETTER_TOPIC, LOG_ERRORS));
    }
    if (text(StoreSettings.USERNAME.name()).isEmpty()
        != text(StoreSettings.PASSWORD.name()).isEmpty()) {
      problems.put(
          StoreSettings.PASSWORD.name(),
          "set both cassandra.username and cassandra.password, or neither");
    }
    if (problems.keySet().stream().noneMatch(name -> name.startsWith("tenant."))) {
      checkTenants(problems);
    }
    if (!problems.containsKey(SinkSettings.RECORD_KEY.name())
        && !problems.containsKey(SinkSettings.DELETES.name())
        && settings.get(SinkSettings.RECORD_KEY) == SinkSettings.RecordKey.SOURCE
        && !settings.get(SinkSettings.DELETES)) {
      problems.put(
          SinkSettings.RECORD_KEY.name(),
          "record.key=source makes every record replace a source, which deletes.enabled=false forbids");
    }
    return problems;
  }

  public String connector() {
    return text("name");
  }

  public String task() {
    return text(TASK);
  }

  public String keyspace() {
    return settings.get(StoreSettings.KEYSPACE);
  }

  /** A digest of the settings that decide which records reach a task, and with which times. */
  public String stamping() {
    Map<String, String> bearing = new TreeMap<>(settings.values());
    bearing.keySet().removeIf(name -> !BEFORE_THE_TASK.matcher(name).matches());
    bearing.values().removeIf(String::isBlank);
    String all = settings.get(SinkSettings.TIMESTAMP) + " " + bearing;
    return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
  }

  public boolean usesRecordTime() {
    return settings.get(SinkSettings.TIMESTAMP) == SinkSettings.Timestamp.RECORD;
  }

  public boolean toleratesErrors() {
    return text(TOLERANCE).equalsIgnoreCase("all");
  }

  public boolean hasDeadLetterTopic() {
    return !deadLetterTopic().isEmpty();
  }

  /** Empty if there is none. */
  public String deadLetterTopic() {
    return text(DEAD_LETTER_TOPIC);
  }

  private void checkTenants(Map<String, String> problems) {
    SinkSettings.TenantSource source = settings.get(SinkSettings.TENANT_SOURCE);
    Optional<Pattern> pattern = settings.get(SinkSettings.TENANT_PATTERN);
    if (source.readsTopics() && pattern.map(p -> p.matcher("").groupCount()).orElse(0) == 0) {
      problems.put(
          SinkSettings.TENANT_PATTERN.name(),
          "tenant.source=topic needs a tenant.pattern whose first group is the tenant, such as"
              + " tg\\.flow\\.triples-store\\.(?:([^.]+)\\.)?[^.]+");
    }
    if (source == SinkSettings.TenantSource.NONE
        && (pattern.isPresent() || !settings.get(SinkSettings.TENANT_KEYSPACES).isEmpty())) {
      problems.put(
          SinkSettings.TENANT_SOURCE.name(),
          "tenant.pattern and tenant.keyspaces do nothing unless tenant.source is record or topic");
    }
  }

  private String text(String name) {
    return settings.values().getOrDefault(name, "").strip();
  }

  private static ConfigDef.Type type(Setting<?> setting) {
    if (setting.isSecret()) {
      return ConfigDef.Type.PASSWORD;
    }
    Object fallback = setting.fallback() == null ? "" : setting.parse(setting.fallback());
    if (fallback instanceof Integer) {
      return ConfigDef.Type.INT;
    }
    return fallback instanceof Boolean ? ConfigDef.Type.BOOLEAN : ConfigDef.Type.STRING;
  }

  /** The store's own settings. */
  public GraphSettings graphSettings() {
    SettingNames names = new SettingNames(StoreSettings.ALL);
    Map<String, String> values = new HashMap<>(settings().values());
    values.keySet().removeIf(name -> names.unknown(name).isPresent());
    return GraphSettings.from(values);
  }
}
