package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.admin.Migrator;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The layout that a migration is to go to. */
final class TargetLayout {
  @Option(
      names = "--to",
      paramLabel = "L",
      description = "The new layout: " + LayoutKind.NAMES + ".")
  private @Nullable String to;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "With --to sharded. Default: schema.shards, or 256.")
  private @Nullable String shards;

  @Option(
      names = "--drop-stopped",
      description = "An earlier finish or abandon that never ended is no longer running.")
  private boolean dropStopped;

  void check(boolean required) {
    if (to == null && required) {
      throw new IllegalArgumentException("name the new layout: --to " + LayoutKind.NAMES);
    }
    LayoutKind kind = to == null ? null : parse("--to", StoreSettings.LAYOUT, to);
    if (shards != null) {
      if (kind != LayoutKind.SHARDED) {
        throw new IllegalArgumentException("--shards goes with --to sharded");
      }
      parse("--shards", StoreSettings.SHARDS, shards);
    }
  }

  void start(KnowledgeGraph graph, Settings settings) {
    if (to == null) {
      return;
    }
    int count =
        shards == null ? settings.get(StoreSettings.SHARDS) : StoreSettings.SHARDS.parse(shards);
    if (dropStopped) {
      graph.admin().migrator().forgetDrops();
    }
    graph.admin().migrator().start(StoreSettings.LAYOUT.parse(to), count);
    Migrator.Sides sides = graph.admin().migrator().sides();
    Terminal.print("Started: writes go to %s and to %s.", sides.from(), sides.to());
  }

  private static <T> T parse(String option, Setting<T> setting, String value) {
    return new Setting<>(option, null, setting.parser(), "").parse(value);
  }
}
