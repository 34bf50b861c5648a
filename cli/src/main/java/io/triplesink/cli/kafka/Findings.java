package io.triplesink.cli.kafka;

import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code status} has learnt, and the one line that it comes to. */
final class Findings {
  private final List<List<String>> facts = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private boolean lagKnown;
  private boolean unknown;
  private long behind;

  void fact(String what, String text) {
    facts.add(List.of(what + ":", text));
  }

  void problem(String text) {
    problems.add(text);
  }

  void lag(long records) {
    lagKnown = true;
    behind += records;
  }

  /** Runs a check. If it cannot be made, nothing is said to be caught up. */
  void check(Runnable check) {
    try {
      check.run();
    } catch (Failure | GraphException e) {
      unknown = true;
      problem(String.valueOf(e.getMessage()));
    }
  }

  boolean isWell() {
    return problems.isEmpty() && behind == 0;
  }

  Stream<String> lines() {
    List<List<String>> rows = new ArrayList<>(facts);
    problems.stream().distinct().forEach(text -> rows.add(List.of("Problem:", text)));
    rows.add(List.of("Status:", verdict()));
    return rows.stream().map(new Columns(rows)::line);
  }

  private String verdict() {
    String wrong = Printable.count(problems.stream().distinct().count(), "problem");
    if (behind > 0) {
      return "behind by "
          + Printable.count(behind, "record")
          + (problems.isEmpty() ? "" : ", with " + wrong);
    }
    if (unknown) {
      return "cannot tell";
    }
    if (!problems.isEmpty()) {
      return wrong;
    }
    return lagKnown ? "caught up, and nothing is wrong" : "nothing is wrong with the keyspace";
  }
}
