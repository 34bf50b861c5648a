package io.triplesink.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** ArchitectureTest keeps this rule for the other modules, but cannot see this one. */
class ImportsTest {
  private static final Pattern INTERNAL =
      Pattern.compile("io\\.triplesink\\.[\\w.]+\\.internal\\b");

  @Test
  void noSourceNamesAnInternalPackage() throws IOException {
    List<Path> sources;
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      sources = files.filter(file -> file.toString().endsWith(".java")).toList();
    }
    assertThat(sources).isNotEmpty();

    List<String> uses = new ArrayList<>();
    for (Path source : sources) {
      Files.readAllLines(source).stream()
          .filter(INTERNAL.asPredicate())
          .forEach(line -> uses.add(source + ": " + line.strip()));
    }
    assertThat(uses).as("uses of another module's internal packages").isEmpty();
  }
}
