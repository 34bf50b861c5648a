package io.triplesink.benchmarks.rig;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every part is told. */
public final class Options {
  @Option(
      names = "--file",
      paramLabel = "FILE",
      description =
          "Triples for connector, dual, scans and search. Default: a million generated ones.")
  @Nullable Path file;

  @Option(
      names = "--passages",
      paramLabel = "FILE",
      description =
          "Documents for views and retrieval, as compressed JSON Lines with a list of triples in each. Default: generated ones.")
  @Nullable Path passages;

  @Option(
      names = "--questions",
      paramLabel = "FILE",
      description =
          "JSON Lines for retrieval, each with a question and the numbers of its supporting passages.")
  @Nullable Path questions;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Measured runs; close comparisons get twice as many less one. Default: 3.")
  int runs = 3;

  @Option(
      names = "--scale",
      paramLabel = "X",
      description = "Multiplies the number of triples: 0.1 for a trial. Default: 1.")
  double scale = 1;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "A setting for TripleSink, to try in place of its default.")
  Map<String, String> settings = new TreeMap<>();

  @Option(
      names = "--profile",
      paramLabel = "DIR",
      description = "Keep flight recordings there, of client and server in each timed write.")
  @Nullable Path profile;

  /** Whether the figures may go on the page: full size, default settings and no recorder. */
  public boolean isStandard() {
    return runs >= 3 && scale == 1 && settings.isEmpty() && profile == null;
  }
}
