package io.triplesink.cli.store;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.internal.api.Store;
import io.triplesink.graph.internal.api.migrate.Migrator;
import io.triplesink.graph.internal.api.settings.LayoutKind;
import io.triplesink.graph.internal.api.settings.Setting;
import io.triplesink.graph.internal.api.settings.StoreSettings;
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

  void start(Store store) {
    if (to == null) {
      return;
    }
    int count =
        shards == null
            ? store.settings().get(StoreSettings.SHARDS)
            : StoreSettings.SHARDS.parse(shards);
    if (dropStopped) {
      store.migrator().forgetDrops();
    }
    store.migrator().start(StoreSettings.LAYOUT.parse(to), count);
    Migrator.Sides sides = store.migrator().sides();
    Terminal.print("Started: writes go to %s and to %s.", sides.from(), sides.to());
    if (sides.needsThisRelease()) {
      Terminal.say(
          "Release 0.1.0 stops at this keyspace from now on: every writer and reader must have been upgraded.");
    }
  }

  private static <T> T parse(String option, Setting<T> setting, String value) {
    return new Setting<>(option, null, setting.parser(), "").parse(value);
  }
}
