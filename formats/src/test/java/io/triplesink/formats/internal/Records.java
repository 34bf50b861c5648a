package io.triplesink.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.codec.Splitter;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.FileSettings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.FormatSettings.TermEncoding;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.Piece;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.function.Executable;

/** Shorthand for the tests. */
final class Records {
  static final Decoder DECODER = decoder(TermEncoding.LOSSLESS, NamedGraphs.MERGE, true);
  static final Destination KEEPING =
      new Destination() {
        @Override
        public boolean keepsSources(String tenant) {
          return true;
        }

        @Override
        public boolean keepsProperties(String tenant) {
          return false;
        }

        @Override
        public boolean keepsAnyLiteral(String tenant) {
          return false;
        }

        @Override
        public void check(Entry entry) {
          ANY.check(entry);
        }
      };
  static final Origin ORIGIN =
      new Origin(() -> "default", "topic/0/0", null, GivenSource.NONE, KEEPING);

  private Records() {}

  static Decoder decoder(TermEncoding encoding, NamedGraphs graphs, boolean tenants) {
    return new Decoder(
        new Settings(Map.of("term.encoding", encoding.name(), "named.graphs", graphs.name())),
        tenants);
  }

  /** JSON written with single quotes. */
  static String json(String text) {
    return text.replace('\'', '"');
  }

  static Decoded decode(String text, Format format) {
    return DECODER.decode(text.getBytes(UTF_8), format.contentType(), ORIGIN);
  }

  static Decoded decodeJson(String text) {
    return decode(json(text), Format.JSON);
  }

  /** The same, without what it says of the fields that were left out. */
  static Decoded bare(Decoded it) {
    List<String> warnings =
        it.warnings().stream().filter(each -> !each.endsWith("under properties")).toList();
    return new Decoded(
        it.entries(),
        it.problems(),
        warnings,
        it.badTriples(),
        it.mergedQuads(),
        it.skippedQuads(),
        List.of());
  }

  static Entry insert(String collection, String s, String p, String o) {
    return new Entry(null, new Change.Insert(collection, new Triple(s, p, o)));
  }

  static List<Triple> triples(Decoded decoded) {
    return decoded.entries().stream().map(e -> ((Change.OfTriple) e.change()).triple()).toList();
  }

  static String refusal(Executable action) {
    return assertThrows(BadRecordException.class, action).getMessage();
  }

  static List<Piece> split(byte[] file, Format format, String base) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    split(new ByteArrayInputStream(file), format, base, pieces::add);
    return pieces;
  }

  static void split(InputStream in, Format format, String base, Consumer<Piece> out)
      throws IOException {
    FileSettings file = new FileSettings(format, ORIGIN.scope(), base, Map.of(), false, note -> {});
    Splitter.split(in, file, piece -> false, out);
  }

  static Load load(String text, FileSettings file) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    Splitter.split(new ByteArrayInputStream(text.getBytes(UTF_8)), file, p -> false, pieces::add);
    return Load.of(pieces);
  }

  /** Settings written as {@code name=value}, with spaces between them. */
  static Map<String, String> settings(String pairs) {
    Map<String, String> settings = new HashMap<>();
    for (String pair : pairs == null ? new String[0] : pairs.split(" ")) {
      settings.put(pair.split("=")[0], pair.split("=")[1]);
    }
    return settings;
  }

  /** What loading pieces one by one stores and reports. */
  record Load(List<Triple> triples, List<String> reports) {
    static Load of(List<Piece> pieces) {
      Load load = new Load(new ArrayList<>(), new ArrayList<>());
      for (Piece piece : pieces) {
        try {
          Decoded decoded = DECODER.decode(piece.value(), piece.contentType(), ORIGIN);
          load.triples.addAll(Records.triples(decoded));
          decoded.problems().forEach(problem -> load.reports.add(piece.locate(problem)));
        } catch (BadRecordException e) {
          load.reports.add(piece.locate(e.getMessage()));
        }
      }
      return load;
    }
  }
}
