package io.triplesink.cli.backup;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.triplesink.cli.terminal.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** A file of compressed JSON Lines that is being written. */
final class Lines implements Closeable {
  static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

  private static final int BUFFER_BYTES = 1 << 16;

  private final Path file;
  private final MessageDigest sha256 = DigestUtils.getSha256Digest();
  private final JsonGenerator out;
  private long lines;

  /** The usual level would take three times as long, for a file that is a fifth smaller. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  Lines(Path file) throws IOException {
    this.file = file;
    this.out =
        JSON.createGenerator(
            new QuickGzip(new DigestOutputStream(Files.newOutputStream(file), sha256)));
    out.setRootValueSeparator(null);
  }

  /** Passes on the lines of a file that has been checked against its manifest. */
  static <T> void read(Path file, Class<T> type, Consumer<T> action) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), BUFFER_BYTES);
        MappingIterator<T> lines = JSON.readerFor(type).readValues(in)) {
      while (lines.hasNextValue()) {
        action.accept(lines.nextValue());
      }
    } catch (IOException e) {
      throw Failure.reading(file, e);
    }
  }

  /** Returns when a file, or the list of a folder's files, is on the disk. */
  static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      channel.force(true);
    }
  }

  void add(Object line) throws IOException {
    JSON.writeValue(out, line);
    out.writeRaw('\n');
    lines++;
  }

  /** Closes the file, and returns when it is on the disk. */
  LinesFile finish() throws IOException {
    close();
    sync(file);
    return new LinesFile(
        file.getFileName().toString(),
        lines,
        Files.size(file),
        HexFormat.of().formatHex(sha256.digest()));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
