package io.triplesink.cli.backup;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** A file of an export, as its manifest lists it. */
record LinesFile(String name, long lines, long bytes, String sha256) {
  LinesFile {
    if (!name.matches("[\\w-]+\\.jsonl\\.gz")) {
      throw new IllegalArgumentException(Printable.quoted(name) + " is not a file of an export");
    }
  }

  /** What is wrong with it in a folder, if anything. */
  Optional<String> problemIn(Path folder) {
    Path file = folder.resolve(name);
    if (Files.notExists(file)) {
      return Optional.of(name + " is missing");
    }
    try (InputStream in = Files.newInputStream(file)) {
      long size = Files.size(file);
      if (size < bytes) {
        return Optional.of(
            String.format(Locale.ROOT, "%s is cut short, at %,d of %,d bytes", name, size, bytes));
      }
      return DigestUtils.sha256Hex(in).equals(sha256)
          ? Optional.empty()
          : Optional.of(name + " has been altered");
    } catch (IOException e) {
      throw Failure.reading(file, e);
    }
  }
}
