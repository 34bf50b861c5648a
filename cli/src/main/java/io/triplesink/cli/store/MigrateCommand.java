package io.triplesink.cli.store;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.admin.Migrator.BackfillOptions;
import io.triplesink.graph.admin.Migrator.Status;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.text.Printable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink migrate} and its steps. */
@Command(
    name = "migrate",
    description = "Moves a keyspace from one layout to another, under live writers and readers.",
    synopsisSubcommandLabel = "STEP",
    subcommands = {
      MigrateCommand.ShowStatus.class,
      MigrateCommand.Start.class,
      MigrateCommand.RunBackfill.class,
      MigrateCommand.Cutover.class,
      MigrateCommand.Rollback.class,
      MigrateCommand.Abandon.class,
      MigrateCommand.Finish.class,
      MigrateCommand.RunAll.class
    })
public final class MigrateCommand {
  private MigrateCommand() {}

  private static Migrator.Sides warnBeforeLeaving(KnowledgeGraph graph) {
    Migrator.Sides sides = graph.admin().migrator().sides();
    Terminal.say(
        "The connector must be caught up, and programs that write only %s stopped.", sides.from());
    return sides;
  }

  private static int sayNext(KnowledgeGraph graph) {
    String next = graph.admin().migrator().status().next();
    if (next != null) {
      Terminal.say("Next: triplesink %s", next);
    }
    return StoreCommand.DONE;
  }

  @Command(
      name = "status",
      description = "Shows the layout, the phase, the progress and what to run next.")
  static final class ShowStatus extends StoreCommand {
    @Override
    int run(KnowledgeGraph graph) {
      Status status = graph.admin().migrator().status();
      List<List<String>> rows =
          List.of(
              List.of("Layout:", status.layout()),
              List.of("Phase:", status.phase()),
              List.of("Backfill:", status.backfill()),
              List.of("Verification:", status.verification()),
              List.of("Next:", status.next() == null ? "nothing" : "triplesink " + status.next()));
      Terminal.printAll(rows.stream().map(new Columns(rows)::line));
      return DONE;
    }
  }

  @Command(
      name = "start",
      description = "Creates another layout's tables, and has every writer write both layouts.")
  static final class Start extends StoreCommand {
    @Mixin private TargetLayout target = new TargetLayout();

    @Override
    void check() {
      target.check(true);
    }

    @Override
    int run(KnowledgeGraph graph) {
      target.start(graph, settings());
      return sayNext(graph);
    }
  }

  @Command(
      name = "abandon",
      description = "Before a cutover, drops the new tables and returns to the old layout.")
  static final class Abandon extends StoreCommand {
    /** It drops only copies, so it never asks. Scripts may say so all the same, as for finish. */
    @Option(names = "--yes", hidden = true)
    boolean yes;

    @Override
    int run(KnowledgeGraph graph) {
      Terminal.print("Abandoned: dropped %s.", graph.admin().migrator().abandon());
      return DONE;
    }
  }

  /** The options and the output of a backfill. */
  abstract static class Copying extends StoreCommand {
    @Option(
        names = "--collection",
        paramLabel = "C",
        description =
            "Copy only this collection; for a table with no collections, the one to copy it into.")
    @Nullable String collection;

    @Option(names = "--rate", paramLabel = "N", description = "At most this many triples a second.")
    private @Nullable Integer rate;

    @Option(
        names = "--threads",
        paramLabel = "N",
        description =
            "Copy this many collections, or parts of a sharded one, at a time. Default: 1.")
    private int threads = 1;

    @Override
    void check() {
      if (collection != null) {
        Keys.check(collection);
      }
      if (threads < 1 || threads > 64) {
        throw new IllegalArgumentException("--threads must be from 1 to 64");
      }
      if (rate != null && rate < 1) {
        throw new IllegalArgumentException("--rate must be at least 1");
      }
    }

    final void backfill(KnowledgeGraph graph, boolean dryRun) {
      long start = System.nanoTime();
      var options = new BackfillOptions(collection, requireNonNullElse(rate, 0), dryRun, threads);
      String task = dryRun ? "Counting" : "Copying";
      var result =
          Progress.during(task, "triples", bar -> graph.admin().migrator().backfill(options, bar));
      if (result.origin().isEmpty()) {
        Terminal.print("There is nothing to copy: the keyspace has no older table.");
        return;
      }
      Terminal.print(
          "%s %s from %s in %.1f s%s.",
          dryRun ? "Would copy" : "Copied",
          Printable.count(result.triples(), "triple"),
          result.origin().get(),
          (System.nanoTime() - start) / 1e9,
          result.resumed() ? ", going on from where the last run stopped" : "");
    }
  }

  @Command(
      name = "backfill",
      description = "Copies the old triples into the new layout. It resumes if interrupted.")
  static final class RunBackfill extends Copying {
    @Parameters(paramLabel = "C", arity = "0..1", description = "The same as --collection.")
    private @Nullable String named;

    @Option(names = "--dry-run", description = "Only read and count.")
    private boolean dryRun;

    @Override
    void check() {
      collection = named != null ? named : collection;
      super.check();
    }

    @Override
    int run(KnowledgeGraph graph) {
      backfill(graph, dryRun);
      return sayNext(graph);
    }
  }

  @Command(
      name = "cutover",
      description = "Sends reads to the new layout, after a clean verification.")
  static final class Cutover extends StoreCommand {
    @Override
    int run(KnowledgeGraph graph) {
      Migrator.Sides sides = warnBeforeLeaving(graph);
      Progress.count("Verifying", "rows", graph.admin().migrator()::cutover);
      Terminal.print(
          "Cut over: reads go to %s, and writes to both. To go back: triplesink migrate rollback",
          sides.to());
      return sayNext(graph);
    }
  }

  @Command(name = "rollback", description = "Sends reads back to the old layout.")
  static final class Rollback extends StoreCommand {
    @Override
    int run(KnowledgeGraph graph) {
      Migrator.Sides sides = graph.admin().migrator().sides();
      Duration within = graph.admin().migrator().rollback();
      Terminal.print("Rolled back: within %d s, reads go to %s.", within.toSeconds(), sides.from());
      Optional<List<Lookup>> timedOut = new SmokeTest(graph).timedOut();
      if (timedOut.orElse(List.of()).isEmpty()) {
        Terminal.print(
            timedOut.isEmpty() ? "No triples are there." : "All eight lookups answer there.");
      } else {
        Terminal.say(
            "Warning: these lookups time out on %s: %s", sides.from(), timedOut.orElseThrow());
      }
      try {
        if (!Progress.during(
                "Verifying", "rows", bar -> graph.admin().verify(null, Repair.NONE, "", bar))
            .isClean()) {
          Terminal.say(
              "Warning: the old layout has fallen behind %s, or differs. Run: triplesink verify --repair",
              sides.to());
        }
      } catch (GraphException e) {
        Terminal.say(
            "Warning: could not tell whether the old layout has fallen behind: %s", e.getMessage());
      }
      return DONE;
    }
  }

  @Command(
      name = "finish",
      description = "Verifies, then drops the old layout. There is no way back.")
  static final class Finish extends StoreCommand {
    @Option(names = "--yes", description = "Do not ask.")
    private boolean yes;

    @Override
    int run(KnowledgeGraph graph) {
      warnBeforeLeaving(graph);
      String table = graph.admin().migrator().checkMayFinish();
      if (!yes) {
        Terminal.confirm("Verify and then drop " + table + "? After that there is no way back.");
      }
      Progress.count("Verifying", "rows", graph.admin().migrator()::finish);
      Terminal.print("Finished: %s %s dropped.", table, table.contains(",") ? "are" : "is");
      return DONE;
    }
  }

  @Command(
      name = "run",
      description = "Start (with --to), backfill, verify and cutover in one. It drops nothing.")
  static final class RunAll extends Copying {
    @Mixin private TargetLayout target = new TargetLayout();

    @Override
    void check() {
      super.check();
      target.check(false);
    }

    @Override
    int run(KnowledgeGraph graph) {
      target.start(graph, settings());
      Migrator.Status status = graph.admin().migrator().status();
      if (status.phase().equals(Migrator.Status.NOT_BEGUN) && status.next() == null) {
        graph.admin().requireKeyspace();
        Terminal.print(
            "There is nothing to migrate: the keyspace has %s. To move it, give --to.",
            status.layout());
        return DONE;
      }
      if (status.phase().equals(Migrator.Status.ABANDONED)) {
        throw new Failure("the last migration was abandoned: name the new layout, with --to");
      }
      Migrator.Sides sides = warnBeforeLeaving(graph);
      backfill(graph, false);
      Progress.count("Verifying", "rows", graph.admin().migrator()::verifyAndCutover);
      Terminal.print("The tables agree, and reads go to %s.", sides.to());
      return sayNext(graph);
    }
  }
}
