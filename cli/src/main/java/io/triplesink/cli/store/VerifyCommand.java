package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink verify}. */
@Command(
    name = "verify",
    description = "Compares the tables, triple by triple. Exits 0 if they agree when it ends.")
public final class VerifyCommand extends StoreCommand {
  private static final Pattern DURATION = Pattern.compile("(?i)([1-9]\\d{0,5}) ?([smhd])");

  private static final String LAYOUTS = "legacy, sharded_N, " + LayoutKind.NAMES;

  @Parameters(paramLabel = "C", arity = "0..1", description = "Only this collection. Default: all.")
  private @Nullable String collection;

  @Option(
      names = "--repair",
      description =
          "Finish deletions, and copy each triple to the tables that lack it. Safe beside writers.")
  private boolean repair;

  @Option(
      names = "--trust",
      paramLabel = "SIDE",
      description =
          "With --repair: make every table equal to the manifest, or to a layout ("
              + LAYOUTS
              + "), or keep what any table has. Stop the writers first.")
  private @Nullable String trust;

  @Option(names = "--yes", description = "With --trust: do not ask.")
  private boolean yes;

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      description = "Repeat after this long, such as 30s, 15m, 6h or 1d.")
  private @Nullable String every;

  @Option(names = "--json", description = "Print each result as one line of JSON.")
  private boolean json;

  private Duration interval = Duration.ZERO;

  @Override
  void check() {
    if (collection != null) {
      Keys.check(collection);
    }
    trust = trust == null ? null : trust.toLowerCase(Locale.ROOT);
    if (trust != null && !isSide(trust)) {
      throw new IllegalArgumentException(
          "--trust is " + Printable.quoted(trust) + ": expected manifest, any, " + LAYOUTS);
    }
    if (trust != null && (!repair || every != null)) {
      throw new IllegalArgumentException(
          repair
              ? "--trust needs the writers stopped, so it cannot go with --every"
              : "--trust goes with --repair");
    }
    interval = every == null ? Duration.ZERO : duration(every);
  }

  @Override
  int run(KnowledgeGraph graph) {
    if (trust != null) {
      long losses =
          Progress.during(
              "Counting", "rows", bar -> graph.admin().lossesOf(collection, mode(), layout(), bar));
      Terminal.say("This will remove %s.", Printable.count(losses, "triple"));
      Terminal.say(
          "--trust writes at the present time, and so overrides any change that is still on its way. The writers must be caught up and stopped.");
      if (!yes) {
        Terminal.confirm("Go ahead?");
      }
    }
    if (every == null) {
      return once(graph) ? DONE : DIFFERENCES;
    }
    while (true) {
      try {
        Terminal.say("Verifying at %s", Instant.now().truncatedTo(ChronoUnit.SECONDS));
        once(graph);
      } catch (GraphException e) {
        if (!e.isRetriable()) {
          throw e;
        }
        Terminal.say("This round failed: %s", e.getMessage());
      }
      Futures.sleep(interval);
    }
  }

  private static boolean isSide(String side) {
    return side.matches("manifest|legacy|any|sharded_\\d+")
        || Stream.of(LayoutKind.values()).anyMatch(kind -> kind.word().equals(side));
  }

  private Repair mode() {
    if (trust == null) {
      return repair ? Repair.SAFE : Repair.NONE;
    }
    return layout().isEmpty()
        ? Repair.valueOf("TRUST_" + trust.toUpperCase(Locale.ROOT))
        : Repair.TRUST_MANIFEST;
  }

  /** The layout whose manifest is trusted, if it is named. */
  private String layout() {
    return trust == null || trust.matches("manifest|legacy|any") ? "" : trust;
  }

  private boolean once(KnowledgeGraph graph) {
    Repair mode = mode();
    Verification result =
        Progress.during(
            "Verifying", "rows", bar -> graph.admin().verify(collection, mode, layout(), bar));
    Terminal.printAll(
        json ? Stream.of(VerificationReport.json(result)) : VerificationReport.text(result, mode));
    return result.isClean();
  }

  private static Duration duration(String every) {
    Matcher parts = DURATION.matcher(every);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "--every is " + Printable.quoted(every) + ": expected a time such as 30s, 15m, 6h or 1d");
    }
    String unit = parts.group(2);
    return Duration.parse((unit.equalsIgnoreCase("d") ? "P" : "PT") + parts.group(1) + unit);
  }
}
