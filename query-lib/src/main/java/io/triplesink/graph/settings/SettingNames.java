package io.triplesink.graph.settings;

import io.triplesink.graph.text.Printable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names that a program takes. A misspelt one would leave a default silently in force. */
public final class SettingNames {
  private static final int MOST_EDITS = 2;
  private static final int STEM = 4;

  private final List<String> names;

  public SettingNames(Collection<Setting<?>> settings) {
    this.names = settings.stream().map(Setting::name).toList();
  }

  /** Why a name is refused by a program that takes no other settings, if it is. */
  public Optional<String> unknown(String name) {
    if (names.contains(name) || name.startsWith(StoreSettings.DRIVER_PREFIX)) {
      return Optional.empty();
    }
    return Optional.of(
        "there is no setting "
            + Printable.quoted(name)
            + meant(name).map(ours -> ": did you mean " + ours + "?").orElse(""));
  }

  /** The name that was probably meant. */
  public Optional<String> meant(String name) {
    String driver = StoreSettings.DRIVER_PREFIX;
    if (edits(name.substring(0, Math.min(name.length(), driver.length())), driver) <= MOST_EDITS) {
      return Optional.of("a name that starts " + driver);
    }
    return names.stream()
        .filter(ours -> edits(name, ours) <= MOST_EDITS || stems(name).equals(stems(ours)))
        .min(Comparator.comparingInt(ours -> edits(name, ours)));
  }

  /** Takes {@code enable.deletion} for {@code deletes.enabled}. */
  private static List<String> stems(String name) {
    return words(name).stream()
        .map(word -> word.substring(0, Math.min(STEM, word.length())))
        .sorted()
        .toList();
  }

  private static List<String> words(String name) {
    return Stream.of(name.strip().toLowerCase(Locale.ROOT).split("[._-]", -1)).toList();
  }

  /** The Levenshtein distance, whatever the letter case and the separators. */
  private static int edits(String given, String ours) {
    String from = String.join(".", words(given));
    String to = String.join(".", words(ours));
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
