package io.triplesink.cli.store;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.cli.backup.Backup;
import io.triplesink.graph.admin.Exporter;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** What {@code load} makes of its options when it is given the folder of an export. */
record RestoreArguments(Backup backup, @Nullable String collection, @Nullable LayoutKind layout) {
  private static final List<String> OPTIONS =
      List.of("--collection", "--layout", "--merge", "--contact-points", "--keyspace", "--config");

  /** Empty unless a file is a folder. It fails for what does not go with that. */
  static Optional<RestoreArguments> of(
      List<String> files,
      List<OptionSpec> given,
      @Nullable String collection,
      @Nullable LayoutKind layout) {
    Optional<Path> folder =
        files.stream()
            .filter(name -> !name.isEmpty() && !name.equals("-"))
            .map(Path::of)
            .filter(Files::isDirectory)
            .findFirst();
    if (folder.isEmpty()) {
      return Optional.empty();
    }
    Backup backup = Backup.in(folder.get());
    if (files.size() > 1) {
      throw new IllegalArgumentException(folder.get() + " is an export, which is loaded by itself");
    }
    for (OptionSpec option : given) {
      if (!OPTIONS.contains(option.longestName())) {
        throw new IllegalArgumentException(
            option.longestName() + " does not go with an export, which is restored as it is");
      }
    }
    if (collection != null && backup.collections().size() != 1) {
      throw new IllegalArgumentException(
          "--collection gives one collection another name, but the export has %s. Export that one alone: triplesink export C --to DIR"
              .formatted(Printable.count(backup.collections().size(), "collection")));
    }
    return Optional.of(new RestoreArguments(backup, collection, layout));
  }

  /** A new keyspace gets the export's layout, or for the legacy table the four that followed it. */
  Map<String, String> settings() {
    Exporter.Shape shape = backup.shape();
    LayoutKind own =
        Stream.of(LayoutKind.values())
            .filter(kind -> kind.word().equals(shape.layout()))
            .findFirst()
            .orElse(LayoutKind.FOUR_TABLE);
    Map<String, String> settings = new HashMap<>();
    settings.put(StoreSettings.LAYOUT.name(), requireNonNullElse(layout, own).name());
    if (layout == null && shape.shards() > 0) {
      settings.put(StoreSettings.SHARDS.name(), Integer.toString(shape.shards()));
    }
    return settings;
  }
}
