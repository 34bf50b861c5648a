package io.triplesink.cli.input;

import static java.util.Objects.requireNonNull;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Progress;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.formats.codec.Splitter;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Piece;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of triples, or standard input.
 *
 * @param file the file, or null for standard input
 * @param base what relative IRIs are resolved against, if anything
 * @param settings the {@code fields.*} and {@code cells.trim} that its records carry
 * @param ownBlankNodes whether it shares no blank node with another file, whatever its format
 * @param watcher sees each record once it is dealt with
 */
public record Input(
    @Nullable Path file,
    Format format,
    @Nullable String base,
    Map<String, String> settings,
    boolean ownBlankNodes,
    BiConsumer<Input, Piece> watcher) {
  /** A file to be read in the usual way. */
  public Input(Path file, Format format, @Nullable String base) {
    this(file, format, base, Map.of(), false, (input, piece) -> {});
  }

  public String name() {
    return file == null ? "standard input" : file.toString();
  }

  /** Cuts the input into records as it is read. A progress bar follows the bytes. */
  public void split(String task, Consumer<Piece> action) {
    split(task, piece -> false, action);
  }

  /** The same, with the shortcut that {@link Splitter} describes. */
  public void split(String task, Predicate<Piece> shortcut, Consumer<Piece> action) {
    try (Progress progress =
            Progress.ofBytes(task, isRegularFile() ? Files.size(requireNonNull(file)) : -1);
        InputStream raw = file == null ? System.in : Files.newInputStream(file);
        InputStream text = Compression.unpacked(name(), counted(raw, progress))) {
      Splitter.split(
          text,
          new FileSettings(
              format,
              scope(),
              base,
              settings,
              ownBlankNodes,
              note -> Terminal.say("%s: %s", name(), note)),
          shortcut.and(this::watch),
          action.andThen(this::watch));
    } catch (IOException e) {
      throw Failure.reading(name(), e);
    } catch (BadRecordException e) {
      throw new Failure(name() + ": " + e.getMessage(), e);
    }
  }

  private static InputStream counted(InputStream raw, Progress progress) {
    return new ProxyInputStream(raw) {
      @Override
      protected void afterRead(int bytes) {
        progress.accept(Math.max(0, bytes));
      }
    };
  }

  private boolean watch(Piece piece) {
    watcher.accept(this, piece);
    return true;
  }

  /** Blank nodes belong to a document's content, so that loading it again adds nothing. */
  private String scope() throws IOException {
    if (!isRegularFile() || (format.keepsLabels() && !ownBlankNodes)) {
      return UUID.randomUUID().toString();
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(requireNonNull(file)))) {
      return DigestUtils.sha256Hex(in);
    }
  }

  private boolean isRegularFile() {
    return file != null && Files.isRegularFile(file);
  }
}
