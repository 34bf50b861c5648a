package io.triplesink.graph.settings;

import java.util.Locale;

/** The layouts that a keyspace can be given. */
public enum LayoutKind {
  FOUR_TABLE,
  SHARDED,
  TRUSTGRAPH2;

  /** Their names in a sentence, as a constant, which the help of an option has to be. */
  public static final String NAMES = "four_table, sharded or trustgraph2";

  /** Its name in settings. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** TrustGraph leaves the tables of 1.x beside those of 2.x, and then the settings choose. */
  public boolean mayLieBesideOlderTables() {
    return this == TRUSTGRAPH2;
  }
}
