package io.triplesink.benchmarks.read;

import io.triplesink.graph.model.Lookup;
import java.util.List;

/** One kind of lookup on one shelf, by one reader. */
record Case(String shelf, Lookup lookup, int clients, String reader) {
  static final String LEGACY = "legacy";
  static final String FOUR = "four tables";
  static final String BARE = "bare statement";

  static final List<Integer> COLLECTIONS = List.of(1, 100);
  static final List<Integer> CLIENTS = List.of(1, 16);

  static final String MEAN = "mean ms";
  static final String PAIRED = "mean ms in pairs";
  static final String SLOW = "99th percentile ms";
  static final String COUNT = "lookups";
  static final String FAILURES = "failures";

  Case by(String other) {
    return new Case(shelf, lookup, clients, other);
  }

  String name() {
    return "%s, %s, %d at once, %s".formatted(shelf, lookup, clients, reader);
  }
}
