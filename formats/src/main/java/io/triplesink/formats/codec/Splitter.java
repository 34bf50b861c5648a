package io.triplesink.formats.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.file.DocumentCutter;
import io.triplesink.formats.internal.file.EdgeCutter;
import io.triplesink.formats.internal.file.JsonCutter;
import io.triplesink.formats.internal.file.LineCutter;
import io.triplesink.formats.internal.file.RowCutter;
import io.triplesink.formats.internal.rdf.RdfParser;
import io.triplesink.formats.internal.record.ContentType;
import io.triplesink.formats.internal.record.Lookalike;
import io.triplesink.formats.internal.record.Utf8;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings;
import io.triplesink.formats.record.Piece;
import io.triplesink.graph.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.Strings;

/** Cuts a file into records, as a stream and in bounded memory. */
public final class Splitter {
  private static final byte[] MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private Splitter() {}

  /**
   * Hands over the pieces of a file in order. In JSON Lines, N-Triples and N-Quads a bad line is a
   * piece of its own, for the decoder to refuse. Other RDF is parsed and rewritten as N-Quads.
   *
   * @param in the file, uncompressed; it is left open
   * @param shortcut for a caller that decodes the pieces and need not have them parsed twice: it is
   *     offered each run of N-Triples or N-Quads unchecked, and tells whether it has dealt with it
   * @throws BadRecordException with the place in the file, at a fault that there is no reading on
   *     from; earlier pieces have been handed over
   */
  public static void split(
      InputStream in, FileSettings file, Predicate<Piece> shortcut, Consumer<Piece> out)
      throws IOException {
    byte[] start = in.readNBytes(Lookalike.START_BYTES);
    if (start.length < Lookalike.START_BYTES
        && Utf8.withoutMark(new String(start, UTF_8)).isBlank()) {
      file.notes().accept("it is empty");
      return;
    }
    Format format = file.format();
    // A bad line does not end its file, so the advice cannot wait for the file to be refused.
    boolean lines = format.keepsLabels();
    if (lines) {
      Lookalike.advice(start, format).ifPresent(file.notes());
    }
    try {
      cut(text(start, in, format), file, shortcut, out);
    } catch (BadRecordException e) {
      throw lines ? e : Lookalike.explain(e, start, format);
    }
  }

  /** What to do with a file whose format is not known, if its name or its start tells. */
  public static Optional<String> advice(String name, InputStream in) throws IOException {
    return Strings.CI.endsWith(name, ".parquet")
        ? Optional.of(Lookalike.PARQUET.advice())
        : Lookalike.of(in.readNBytes(Lookalike.START_BYTES)).map(Lookalike::advice);
  }

  private static void cut(
      InputStream text, FileSettings file, Predicate<Piece> shortcut, Consumer<Piece> out)
      throws IOException {
    Format format = file.format();
    Map<String, String> parameters = new HashMap<>(file.settings());
    if (file.ownBlankNodes() && format.keepsLabels()) {
      parameters.put(ContentType.SCOPE, file.scope());
    }
    String suffix = ContentType.suffix(parameters);
    Consumer<Piece> pieces = piece -> out.accept(with(suffix, piece));
    switch (format) {
      case JSON -> JsonCutter.cut(text, pieces);
      case GRAPHML ->
          EdgeCutter.cut(
              text,
              new Settings(file.settings()).get(FormatSettings.ENTITIES),
              file.notes(),
              pieces);
      case CSV, TSV -> RowCutter.cut(new InputStreamReader(text, UTF_8.newDecoder()), file, pieces);
      case NTRIPLES, NQUADS ->
          new LineCutter(format, piece -> shortcut.test(with(suffix, piece)), pieces).cut(text);
      case TURTLE, TRIG, RDFXML, JSONLD -> {
        DocumentCutter quads = new DocumentCutter(pieces, file.notes());
        new RdfParser(format, file.scope(), file.base()).parse(text, quads);
        quads.flush();
      }
    }
  }

  private static Piece with(String parameters, Piece piece) {
    return parameters.isEmpty()
        ? piece
        : new Piece(piece.value(), piece.contentType() + parameters, piece.line());
  }

  /** All of the file again, without a byte-order mark. An XML parser reads that by itself. */
  private static InputStream text(byte[] start, InputStream rest, Format format) {
    int mark = 0;
    if (!format.isXml()) {
      Utf8.refuseUtf16("the file", start);
      mark = Arrays.equals(Arrays.copyOf(start, MARK.length), MARK) ? MARK.length : 0;
    }
    // Parsers close what they read, but the stream is the caller's.
    return new SequenceInputStream(
        new ByteArrayInputStream(start, mark, start.length - mark),
        CloseShieldInputStream.wrap(rest));
  }
}
