package io.triplesink.e2e.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.connector.TripleSinkConnector;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.Test;

/** {@code -Dregenerate} rewrites the tables of {@code docs/reference/settings.md}. */
class SettingsPageTest {
  private static final Path PAGE = Manual.file("docs/reference/settings.md");
  private static final String MARK = "<!-- What follows is generated: see CONTRIBUTING.md. -->\n";
  private static final String HEAD = "| Setting | Default | Meaning |\n|---|---|---|\n";

  @Test
  void settingsPageIsCurrent() throws IOException {
    String page = Files.readString(PAGE);
    assertThat(page).contains(MARK);
    String current = page.substring(0, page.indexOf(MARK)) + MARK + tables();
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(PAGE, current);
    }

    assertThat(PAGE)
        .as("CONTRIBUTING.md says how to regenerate this page")
        .content(UTF_8)
        .isEqualTo(current);
  }

  private static String tables() {
    Set<String> ofStore = StoreSettings.FOR_WRITERS.stream().map(Setting::name).collect(toSet());
    StringBuilder shared = new StringBuilder("\n## Connector, library and command\n\n" + HEAD);
    StringBuilder connector = new StringBuilder("\n## Connector only\n\n" + HEAD);
    StringBuilder readers =
        new StringBuilder("\n## Reads by the library and the command\n\n" + HEAD);
    for (ConfigDef.ConfigKey key : new TripleSinkConnector().config().configKeys().values()) {
      (ofStore.contains(key.name) ? shared : connector)
          .append(row(key.name, defaultOf(key), key.documentation));
    }
    for (Setting<?> setting : StoreSettings.FOR_READERS) {
      // The environment may have changed this one's default.
      String fallback = setting.equals(StoreSettings.USE_LEGACY) ? "false" : setting.fallback();
      readers.append(row(setting.name(), "`" + fallback + "`", setting.doc()));
    }
    return shared.append(connector).append(readers).toString();
  }

  private static String defaultOf(ConfigDef.ConfigKey key) {
    if (!key.hasDefault()) {
      return "required";
    }
    String text = key.type == ConfigDef.Type.PASSWORD ? "" : key.defaultValue.toString();
    return text.isEmpty() ? "" : "`" + text + "`";
  }

  private static String row(String name, String fallback, String meaning) {
    return "| `" + name + "` | " + fallback + " | " + meaning + " |\n";
  }
}
