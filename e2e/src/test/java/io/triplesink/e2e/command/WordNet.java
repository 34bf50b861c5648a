package io.triplesink.e2e.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.W3cSuite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** A part of WordNet: enough for hot prefixes and many pages. The benchmarks migrate all of it. */
final class WordNet {
  static final int PART = 200_000;

  private WordNet() {}

  static Path partIn(Path folder) throws IOException {
    try (BufferedReader all =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(W3cSuite.data("wordnet30.nt.gz"))),
                UTF_8))) {
      return Files.write(folder.resolve("wordnet.nt"), all.lines().distinct().limit(PART).toList());
    }
  }
}
