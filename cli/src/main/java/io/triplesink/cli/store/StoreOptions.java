package io.triplesink.cli.store;

import io.triplesink.cli.input.PropertiesFile;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.StoreSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the graph is: from options, else the environment, else a file. */
public final class StoreOptions {
  @Option(
      names = "--contact-points",
      paramLabel = "HOSTS",
      description =
          "host[:port], separated by commas. Default: CASSANDRA_CONTACT_POINTS, or 127.0.0.1:9042.")
  private @Nullable String contactPoints;

  @Option(names = "--keyspace", paramLabel = "K", description = "Default: CASSANDRA_KEYSPACE.")
  private @Nullable String keyspace;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      defaultValue = "${env:TRIPLESINK_CONFIG}",
      description =
          "A properties file of settings, such as cassandra.password. Default: TRIPLESINK_CONFIG.")
  private @Nullable Path config;

  /** The settings by name, which must have a keyspace. */
  public Map<String, String> values() {
    Map<String, String> values = given();
    if (!values.containsKey(StoreSettings.KEYSPACE.name())) {
      throw new IllegalArgumentException(
          "no keyspace was given: add --keyspace, or set CASSANDRA_KEYSPACE");
    }
    return values;
  }

  /** The settings by name. Each {@code cassandra.x.y} may come from {@code CASSANDRA_X_Y}. */
  public Map<String, String> given() {
    Map<String, String> values =
        new HashMap<>(config == null ? Map.of() : PropertiesFile.read(config));
    for (Setting<?> setting : StoreSettings.ALL) {
      String value = System.getenv(setting.name().toUpperCase(Locale.ROOT).replace('.', '_'));
      // CASSANDRA_USE_LEGACY is the setting's own default, where any word but true means false.
      boolean fromEnvironment =
          setting.name().startsWith("cassandra.") && !setting.equals(StoreSettings.USE_LEGACY);
      if (fromEnvironment && value != null && !value.isEmpty()) {
        values.put(setting.name(), value);
      }
    }
    if (contactPoints != null) {
      values.put(StoreSettings.CONTACT_POINTS.name(), contactPoints);
    }
    if (keyspace != null) {
      values.put(StoreSettings.KEYSPACE.name(), keyspace);
    }
    return values;
  }
}
