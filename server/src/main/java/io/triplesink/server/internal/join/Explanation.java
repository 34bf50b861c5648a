package io.triplesink.server.internal.join;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.server.internal.read.Reads;
import io.triplesink.server.internal.read.Size;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/** What each pattern of a query was expected to give, what it gave, and what it read for that. */
public final class Explanation {
  /** Patterns that are written alike are told apart. */
  private final IdentityHashMap<Triple, Line> lines = new IdentityHashMap<>();

  private final List<Line> chosen = new ArrayList<>();
  private boolean wanted;

  /** One pattern's figures, over all its batches. */
  public static final class Line {
    final Reads reads = new Reads();
    private final Triple pattern;
    private final Set<Step.Way> ways = EnumSet.noneOf(Step.Way.class);
    private @Nullable Size estimate;
    private long rows;

    private Line(Triple pattern) {
      this.pattern = pattern;
    }

    void used(Step.Way way) {
      ways.add(way);
    }

    Binding gave(Binding row) {
      rows++;
      return row;
    }

    public Triple pattern() {
      return pattern;
    }

    public List<String> ways() {
      return ways.stream().map(way -> way.name().toLowerCase(Locale.ROOT)).toList();
    }

    public Size estimate() {
      return requireNonNullElse(estimate, Size.NONE);
    }

    public long rows() {
      return rows;
    }

    public Reads reads() {
      return reads;
    }
  }

  /** Until this is called, it keeps nothing. */
  public Explanation keep() {
    wanted = true;
    return this;
  }

  /** In the order in which they first ran. Those that were only counted come last. */
  public List<Line> lines() {
    return Stream.concat(
            chosen.stream(), lines.values().stream().filter(line -> line.estimate == null))
        .toList();
  }

  Line of(Triple pattern) {
    return wanted ? lines.computeIfAbsent(pattern, Line::new) : new Line(pattern);
  }

  void chose(Triple pattern, Size rows) {
    Line line = of(pattern);
    if (wanted && line.estimate == null) {
      chosen.add(line);
    }
    line.estimate = line.estimate().plus(rows);
  }
}
