package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Tally;
import io.triplesink.graph.model.Count;
import io.triplesink.graph.model.Stats;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink stats}. */
@Command(
    name = "stats",
    description = "Counts a collection's triples, sources and commonest predicates.")
public final class StatsCommand extends CollectionCommand {

  @Option(
      names = "--exact",
      description =
          "Count everything, and print a digest that is the same for any copy of the claims.")
  private boolean exact;

  @Mixin private ViewOptions narrowed = new ViewOptions();

  @Override
  void check() {
    super.check();
    var unused = narrowed.view();
  }

  @Override
  int run(KnowledgeGraph graph) {
    View view = narrowed.view();
    Tally tally =
        exact
            ? Progress.during(
                "Counting", "triples", bar -> graph.admin().tally(collection, view, bar))
            : null;
    Stats stats = tally == null ? graph.through(view).stats(collection) : tally.stats();
    List<List<String>> totals = new ArrayList<>();
    totals.add(List.of("Triples:", total(stats.triples())));
    totals.add(
        List.of(
            "Sources:",
            (stats.sources().estimate() ? "at least " : "") + number(stats.sources().value())));
    if (tally != null) {
      totals.add(List.of("Claims:", number(tally.digest().claims())));
      totals.add(List.of("Digest:", tally.digest().sum()));
    }
    Terminal.printAll(totals.stream().map(new Columns(totals)::line));
    if (stats.predicates().isEmpty()) {
      narrowed.sayNone(
          graph, collection, "Collection " + Printable.quoted(collection) + " has no triples");
      return DONE;
    }
    Terminal.print("Commonest predicates%s:", stats.triples().estimate() ? " (estimates)" : "");
    int width = number(stats.triples()).length();
    stats
        .predicates()
        .forEach((cell, count) -> Terminal.print("  %" + width + "s  %s", number(count), cell));
    return DONE;
  }

  private static String total(Count count) {
    return count.estimate() ? "about " + number(count) + " (an estimate)" : number(count);
  }

  /** An estimate has three digits, which is more than it knows. */
  private static String number(Count count) {
    BigDecimal value = BigDecimal.valueOf(count.value());
    return number(count.estimate() ? value.round(new MathContext(3)).longValue() : count.value());
  }

  private static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
