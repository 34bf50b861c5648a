package io.triplesink.cli.backup;

import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which of some equal shares of an export one run takes, counted from 1. */
public record Share(int part, int of) {
  public static final Share WHOLE = new Share(1, 1);

  private static final Pattern TEXT = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})");

  public static Share parse(String text) {
    Matcher numbers = TEXT.matcher(text);
    if (!numbers.matches()
        || Integer.parseInt(numbers.group(1)) > Integer.parseInt(numbers.group(2))) {
      throw new IllegalArgumentException(
          "--part is %s: expected I/N, such as 2/4, with I from 1 to N and N under 10,000"
              .formatted(Printable.quoted(text)));
    }
    return new Share(Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2)));
  }

  /** Every machine comes to the same answer, with no word between them. */
  boolean takes(String collection, int itsPart) {
    return Math.floorMod(collection.hashCode() + (long) itsPart, of) == part - 1;
  }

  /** What the names of its files start with, so that all the shares can lie in one folder. */
  String prefix() {
    return of == 1 ? "" : "part-" + part + "-of-" + of + "-";
  }

  String marksName() {
    return prefix() + "marks.jsonl.gz";
  }

  String claimsName(int number) {
    return String.format(Locale.ROOT, "%sclaims-%05d.jsonl.gz", prefix(), number);
  }

  /** The files in a folder that have one of those names. */
  List<Path> filesIn(Path folder) throws IOException {
    String names = prefix() + "(marks|claims-\\d{5,})\\.jsonl\\.gz";
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(names)).sorted().toList();
    }
  }

  @Override
  public String toString() {
    return part + "/" + of;
  }
}
