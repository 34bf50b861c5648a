package io.triplesink.graph.internal.query.search;

import java.math.BigDecimal;
import java.math.MathContext;

/** Scores as they are given out. */
public final class Scores {
  private static final MathContext DIGITS = new MathContext(4);

  private Scores() {}

  public static double rounded(double score) {
    return BigDecimal.valueOf(score).round(DIGITS).doubleValue();
  }
}
