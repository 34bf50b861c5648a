package io.triplesink.server.internal.read;

/**
 * How many matches a pattern has.
 *
 * @param exact if false, there are at least so many
 */
public record Size(double rows, boolean exact) {
  public static final Size UNKNOWN = new Size(0, false);
  public static final Size NONE = new Size(0, true);

  public Size plus(Size other) {
    return new Size(rows + other.rows, exact && other.exact);
  }

  public Size times(double factor) {
    return new Size(rows * factor, exact);
  }
}
