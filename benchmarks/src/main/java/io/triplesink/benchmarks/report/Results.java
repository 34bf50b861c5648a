package io.triplesink.benchmarks.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What one part measured, as it is kept in a file.
 *
 * @param notes text about the measurement, such as its machine
 * @param figures each figure's value in each run, by what was measured and the figure's name
 */
public record Results(Map<String, String> notes, Map<String, List<Double>> figures) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Results empty() {
    return new Results(new TreeMap<>(), new TreeMap<>());
  }

  public static Results read(Path file) throws IOException {
    return JSON.readValue(file.toFile(), Results.class);
  }

  public void write(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
  }

  public void add(String subject, String figure, double value) {
    figures
        .computeIfAbsent(subject + ": " + figure, key -> new ArrayList<>())
        .add(Math.round(value * 1e4) / 1e4);
  }

  public boolean has(String subject, String figure) {
    return figures.containsKey(subject + ": " + figure);
  }

  public Series series(String subject, String figure) {
    return new Series(runs(subject, figure));
  }

  public double median(String subject, String figure) {
    return series(subject, figure).median();
  }

  /** The median of {@link #ratios}. */
  public double ratio(String subject, String baseline, String figure) {
    return ratios(subject, baseline, figure).median();
  }

  /**
   * One subject's figure over another's, round by round, since a host's speed drifts. If they did
   * not run in the same rounds, it is one median over the other.
   */
  public Series ratios(String subject, String baseline, String figure) {
    List<Double> own = runs(subject, figure);
    List<Double> other = runs(baseline, figure);
    return new Series(
        own.size() == other.size()
            ? IntStream.range(0, own.size()).mapToObj(i -> own.get(i) / other.get(i)).toList()
            : List.of(median(subject, figure) / median(baseline, figure)));
  }

  private List<Double> runs(String subject, String figure) {
    String key = subject + ": " + figure;
    return requireNonNull(figures.get(key), "the results have no " + key);
  }

  public String note(String name) {
    return requireNonNull(notes.get(name), "the results have no " + name);
  }
}
