package io.triplesink.graph.settings;

/** Which tables inserts go to. */
public enum WriteMode {
  AUTO,
  FOUR_TABLE,
  DUAL,
  LEGACY
}
