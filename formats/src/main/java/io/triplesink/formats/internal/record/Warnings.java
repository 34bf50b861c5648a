package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.Limits;
import io.triplesink.graph.text.Printable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Passes on each warning of a record or file once, as one short line, up to a limit. */
public final class Warnings implements Consumer<String> {
  private static final int CHARS = 200;

  private final Set<String> seen = new HashSet<>();
  private final Consumer<String> out;

  public Warnings(Consumer<String> out) {
    this.out = out;
  }

  @Override
  public void accept(String warning) {
    String line = Printable.of(StringUtils.abbreviate(warning, CHARS));
    if (seen.size() <= Limits.PROBLEMS && seen.add(line)) {
      out.accept(seen.size() > Limits.PROBLEMS ? "and more is left out" : line);
    }
  }
}
