package io.triplesink.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triplesink.cli.input.Input;
import io.triplesink.cli.input.SourceOptions;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.LetterHeaders;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.Piece;
import io.triplesink.graph.settings.Settings;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Files that replace a source. All are checked, and kept on disk, before any is sent. Their records
 * go as one {@linkplain LetterHeaders#VERSION version}, so the retraction can go last and still lie
 * below them all. A command that is stopped has then taken nothing away.
 */
final class NextVersion implements Destination, AutoCloseable {
  /** Stands for the collection of triples that name none, which only the connector knows. */
  private static final String UNNAMED = "\0";

  private record Target(@Nullable String tenant, String collection) {}

  private record Part(String file, Piece piece) {}

  private final Decoder decoder = new Decoder(new Settings(Map.of()), true);
  private final GivenSource source;
  private final Set<Target> targets = new LinkedHashSet<>();
  private final FileChannel spool;
  private final DataOutputStream out;
  private long parts;

  NextVersion(GivenSource source) throws IOException {
    this.source = source;
    this.spool =
        FileChannel.open(
            Files.createTempFile("triplesink-", ".records"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool)));
  }

  /** Reads an input, and fails at its first bad triple. */
  void add(Input input) {
    Origin origin = new Origin(() -> UNNAMED, input.name(), input.base(), source, this);
    try {
      input.split("Checking", piece -> add(new Part(input.name(), piece), origin));
    } catch (Failure e) {
      throw new Failure(e.getMessage() + ". Nothing was sent, so the source is as it was", e);
    }
  }

  private void add(Part part, Origin origin) {
    Piece piece = part.piece();
    List<String> problems;
    try {
      Decoded decoded = decoder.decode(piece.value(), piece.contentType(), origin);
      decoded.entries().forEach(e -> targets.add(new Target(e.tenant(), e.change().collection())));
      problems = decoded.problems();
    } catch (BadRecordException e) {
      problems = List.of(String.valueOf(e.getMessage()));
    }
    if (!problems.isEmpty()) {
      throw new Failure(part.file() + " " + piece.locate(problems.get(0)));
    }

    Uncheck.run(() -> write(part));
  }

  /** Sends the triples and then the retractions, and waits until Kafka has them. */
  void send(Publisher publisher, Optional<String> collection) throws IOException {
    if (parts == 0) {
      throw SourceOptions.nothingToReplaceWith();
    }
    Optional<String> name = Optional.of(source.name().get());
    out.flush();
    // A record's time is cut to the millisecond.
    long id = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()) - 1000;
    try {
      DataInputStream in =
          new DataInputStream(new BufferedInputStream(Channels.newInputStream(spool.position(0))));
      for (long sent = 0; sent < parts; sent++) {
        Part part = read(in);
        publisher.send(part.file(), part.piece(), collection, name, headers(id, sent == 0));
      }
      // If Kafka has refused any of them, no retraction may follow.
      publisher.flush();
      for (Target target : targets.isEmpty() ? Set.of(new Target(null, UNNAMED)) : targets) {
        publisher.send("the retraction", retraction(target), collection, name, headers(id, false));
      }
      publisher.flush();
    } catch (Failure e) {
      throw new Failure(
          e.getMessage() + " (the source may now have triples of both versions: publish it again)",
          e);
    }
  }

  private static Map<String, String> headers(long id, boolean first) {
    return Map.of(
        LetterHeaders.STAMP,
        Long.toString(id),
        LetterHeaders.VERSION,
        first ? LetterHeaders.BEGINS : LetterHeaders.CONTINUES);
  }

  /** A value and no tombstone, so that it finds its collection and source as the triples do. */
  private static Piece retraction(Target target) {
    ObjectNode record = JsonNodeFactory.instance.objectNode().put("op", "replace");
    if (target.tenant() != null) {
      record.put("user", target.tenant());
    }
    if (!target.collection().equals(UNNAMED)) {
      record.put("collection", target.collection());
    }
    record.putArray("triples");
    return new Piece(record.toString().getBytes(UTF_8), Format.JSON.contentType(), 1);
  }

  private void write(Part part) throws IOException {
    out.writeUTF(part.file());
    out.writeInt(part.piece().value().length);
    out.write(part.piece().value());
    out.writeUTF(part.piece().contentType());
    out.writeLong(part.piece().line());
    parts++;
  }

  private static Part read(DataInputStream in) throws IOException {
    return new Part(
        in.readUTF(), new Piece(in.readNBytes(in.readInt()), in.readUTF(), in.readLong()));
  }

  @Override
  public boolean keepsSources(@Nullable String tenant) {
    return true;
  }

  @Override
  public void check(Entry entry) {
    // Only the connector knows the layout, and it reports what that cannot hold.
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  @Override
  public boolean keepsProperties(@Nullable String tenant) {
    return true;
  }
}
