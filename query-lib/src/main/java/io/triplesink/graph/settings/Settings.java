package io.triplesink.graph.settings;

import java.util.Map;
import java.util.Optional;

/** Values for settings, by name. It has no {@code toString}, since it holds passwords. */
public final class Settings {
  private final Map<String, String> values;

  public Settings(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  /** Settings for the store alone. A wrong value or an unknown name is refused at once. */
  public static Settings checked(Map<String, String> values) {
    Settings settings = new Settings(values);
    SettingNames names = new SettingNames(StoreSettings.ALL);
    for (String name : values.keySet()) {
      Optional<String> problem = names.unknown(name);
      if (problem.isPresent()) {
        throw new IllegalArgumentException(problem.get());
      }
    }
    StoreSettings.ALL.forEach(settings::get);
    return settings;
  }

  /** Parses the value on each call, so a hot path keeps the result. */
  public <T> T get(Setting<T> setting) {
    String value = values.getOrDefault(setting.name(), setting.fallback());
    if (value == null) {
      throw new IllegalArgumentException(setting.name() + " is required");
    }
    return setting.parse(value);
  }

  public boolean has(Setting<?> setting) {
    return values.containsKey(setting.name());
  }

  public Map<String, String> values() {
    return values;
  }
}
