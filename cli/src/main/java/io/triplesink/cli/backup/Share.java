package io.triplesink.cli.backup;

import io.triplesink.graph.text.Printable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

  @Override
  public String toString() {
    return part + "/" + of;
  }
}
