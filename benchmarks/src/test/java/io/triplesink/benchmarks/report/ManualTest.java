package io.triplesink.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  @Test
  void fillsTheMarkedPlacesKeepsTheProseAndShowsAMiss(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("page.md");
    Files.writeString(
        file,
        """
        <!-- machine --><!-- /machine -->
        Prose.
        <!-- writes -->stale<!-- /writes -->
        """);
    Manual manual = new Manual(file);
    manual.fill(
        "writes",
        "a laptop",
        section -> {
          section.paragraph("fresh");
          section.atLeast("speed", 3, 2.5);
        });
    manual.fill("lookups", "a laptop", section -> section.paragraph("raw"));
    manual.save(folder.resolve("tables.md"));
    assertThat(Files.readString(file))
        .contains("Prose.", "fresh", "a laptop")
        .doesNotContain("stale", "raw", "missed");
    assertThat(folder.resolve("tables.md"))
        .content()
        .contains("## lookups\n\nraw\n", "| speed | at least 3 × | 2.50 × | **missed** |")
        .doesNotContain("fresh");
  }
}
