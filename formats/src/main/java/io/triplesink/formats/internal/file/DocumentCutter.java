package io.triplesink.formats.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.rdf.Statements;
import io.triplesink.formats.internal.record.Warnings;
import io.triplesink.formats.internal.term.Lossless;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Piece;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.util.function.Consumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/** Rewrites the statements of a document as lines of N-Quads, which can be cut anywhere. */
public final class DocumentCutter implements Statements {
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final LineBatch quads;
  private final Consumer<Piece> out;
  private final Warnings warnings;

  public DocumentCutter(Consumer<Piece> out, Consumer<String> notes) {
    this.quads = new LineBatch(Format.NQUADS, out);
    this.out = out;
    this.warnings = new Warnings(notes);
  }

  /** Hands over what is still held. */
  public void flush() {
    quads.flush();
  }

  /** The triple becomes a piece of its own, for the decoder to report. */
  @Override
  public void reject(String jsonLd, String fault) {
    flush();
    out.accept(new Piece(jsonLd.getBytes(UTF_8), Format.JSONLD.contentType(), 1));
  }

  @Override
  public void warn(String warning) {
    warnings.accept(warning);
  }

  @Override
  public void accept(Triple triple, @Nullable Node graph, long line) {
    Node s = triple.getSubject();
    Node p = triple.getPredicate();
    Node o = triple.getObject();
    String text = graph == null ? Lossless.statement(s, p, o) : Lossless.statement(s, p, o, graph);
    try {
      ByteBuffer encoded = encoder.encode(CharBuffer.wrap(text.toCharArray()));
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      quads.add(bytes, Math.max(1, line));
    } catch (CharacterCodingException e) {
      throw BadRecordException.at(
          line, 0, "a term holds a lone surrogate, which UTF-8 cannot store");
    }
  }
}
