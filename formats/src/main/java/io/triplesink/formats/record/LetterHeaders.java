package io.triplesink.formats.record;

/**
 * The headers that keep a record's place in the order. The connector gives the first two to a dead
 * letter, and honours them when it is sent again.
 */
public final class LetterHeaders {
  /** The record's first stamp, in decimal digits. A new offset would give it a later one. */
  public static final String STAMP = "triplesink.stamp";

  /** Where the record first was, which its blank nodes' labels follow from. */
  public static final String PLACE = "triplesink.place";

  /**
   * Marks the records of one version of a source, which all take the stamp of the first: its value
   * is {@link #BEGINS} on that one, and {@link #CONTINUES} on the others. They are on one
   * partition, and have the same {@link #STAMP}, which names the version and lies before their
   * times.
   */
  public static final String VERSION = "triplesink.version";

  public static final String BEGINS = "begins";
  public static final String CONTINUES = "continues";

  private LetterHeaders() {}
}
