package io.triplesink.cli.backup;

import io.triplesink.graph.admin.Copy;
import io.triplesink.graph.admin.Exporter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's files of claims. Each is entered in the journal when it is full. */
final class ClaimFiles implements Closeable {

  private static final int FULL_STRETCHES = 4096;

  private final Journal journal;
  private final Supplier<Path> names;
  private final long fullBytes;
  private final Map<Journal.Part, Journal.Stretch> stretches = new LinkedHashMap<>();
  private @Nullable Lines open;
  private long bytes;

  /** A file is full at so many bytes of cells, which is about what a kill loses in each thread. */
  ClaimFiles(Journal journal, Supplier<Path> names, long fullBytes) {
    this.fullBytes = fullBytes;
    this.journal = journal;
    this.names = names;
  }

  void add(Journal.Part part, Exporter.Slice slice) throws IOException {
    boolean sourced = false;
    for (Copy copy : slice.copies()) {
      open = open == null ? new Lines(names.get()) : open;
      open.add(ClaimLine.of(part.collection(), copy));
      bytes += copy.size();
      sourced |= !copy.source().isEmpty();
    }
    stretches.merge(
        part,
        new Journal.Stretch(
            part,
            new Manifest.Contents(
                slice.digest(),
                sourced,
                slice.copies().stream().anyMatch(copy -> !copy.properties().isEmpty())),
            slice.next()),
        (a, b) -> new Journal.Stretch(part, a.contents().plus(b.contents()), b.next()));
    if (bytes >= fullBytes || stretches.size() >= FULL_STRETCHES) {
      finish();
    }
  }

  /** Enters all that has been added. */
  void finish() throws IOException {
    journal.add(
        new Journal.Entry(open == null ? null : open.finish(), List.copyOf(stretches.values())));
    stretches.clear();
    open = null;
    bytes = 0;
  }

  @Override
  public void close() throws IOException {
    if (open != null) {
      open.close();
    }
  }
}
