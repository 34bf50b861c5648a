package io.triplesink.graph.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.settings.LayoutKind;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutKindTest {
  @Test
  void theHelpNamesEveryKind() {
    assertThat(LayoutKind.NAMES.split(", | or "))
        .containsExactlyElementsOf(Stream.of(LayoutKind.values()).map(LayoutKind::word).toList());
  }

  @Test
  void eachLayoutPointsToTheFileThatCreatesItsTables() {
    for (LayoutKind kind : LayoutKind.values()) {
      Layout layout = Layouts.of(kind, 256);
      assertThat(Path.of("../config", layout.schemaFile()))
          .content()
          .contains(layout.tables().get(0).name());
    }
  }
}
