package io.triplesink.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.cli.terminal.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an unfinished export has on the disk for good: a line for its start, and then one for each
 * file. A run holds its lock, and one that is killed leaves at most a part of a last line.
 */
final class Journal implements Closeable {
  static final String NAME = "unfinished.jsonl";

  /** One part of a collection. */
  record Part(String collection, int number) {}

  /**
   * What a file holds of a part.
   *
   * @param next where the part goes on, or null at its end
   */
  record Stretch(Part part, Manifest.Contents contents, @Nullable String next) {}

  /** Stretches with no claims have no file. */
  record Entry(@Nullable LinesFile file, List<Stretch> stretches) {}

  private final Path file;
  private final FileChannel channel;
  private final List<Entry> entries = new ArrayList<>();
  private Manifest.@Nullable Start start;

  Journal(Path file) throws IOException {
    this.file = file;
    this.channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    try {
      lock();
      read();
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  Optional<Manifest.Start> start() {
    return Optional.ofNullable(start);
  }

  synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  void begin(Manifest.Start begun) throws IOException {
    append(begun);
    start = begun;
  }

  synchronized void add(Entry entry) throws IOException {
    append(entry);
    entries.add(entry);
  }

  void delete() throws IOException {
    Files.delete(file);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void lock() throws IOException {
    boolean taken;
    try {
      taken = channel.tryLock() == null;
    } catch (OverlappingFileLockException byThisProgram) {
      taken = true;
    }
    if (taken) {
      throw new Failure("another export is writing to " + file.toAbsolutePath().getParent());
    }
  }

  /** Closing any other handle of the file would give up the lock. */
  private void read() throws IOException {
    byte[] bytes = Channels.newInputStream(channel).readAllBytes();
    int from = 0;
    for (int end = 0; end < bytes.length; end++) {
      if (bytes[end] == '\n') {
        if (start == null) {
          start = Lines.JSON.readValue(bytes, from, end - from, Manifest.Start.class);
        } else {
          entries.add(Lines.JSON.readValue(bytes, from, end - from, Entry.class));
        }
        from = end + 1;
      }
    }
    channel.truncate(from);
  }

  private void append(Object line) throws IOException {
    ByteBuffer bytes = UTF_8.encode(Lines.JSON.writeValueAsString(line) + "\n");
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
    channel.force(true);
  }
}
