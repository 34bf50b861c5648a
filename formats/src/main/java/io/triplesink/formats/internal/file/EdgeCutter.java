package io.triplesink.formats.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.internal.graphml.Edge;
import io.triplesink.formats.internal.graphml.EdgeReader;
import io.triplesink.formats.internal.rdf.GuardedXml;
import io.triplesink.formats.internal.rdf.XmlCopy;
import io.triplesink.formats.internal.record.Warnings;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Piece;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.commons.io.input.TaggedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts GraphML into small documents of edges and any wanted nodes, with each on the line that it
 * had.
 */
public final class EdgeCutter {
  private static final int PIECE_CHARS = 64 << 10;

  private final StringBuilder edges = new StringBuilder();
  private final Consumer<Piece> out;
  private long firstLine;
  private long line;

  private EdgeCutter(Consumer<Piece> out) {
    this.out = out;
  }

  public static void cut(
      InputStream in, boolean entities, Consumer<String> notes, Consumer<Piece> out)
      throws IOException {
    EdgeCutter cutter = new EdgeCutter(out);
    TaggedInputStream file = new TaggedInputStream(in);
    try {
      EdgeReader.read(new GuardedXml(file), entities, cutter::add, new Warnings(notes));
    } catch (UncheckedIOException e) {
      file.throwIfCauseOf(e.getCause());
      throw e;
    }
    cutter.flush();
  }

  private void add(Edge edge) {
    if (edges.length() + edge.line() - line > PIECE_CHARS) {
      flush();
    }
    if (edges.isEmpty()) {
      firstLine = edge.line();
    } else {
      edges.append("\n".repeat((int) (edge.line() - line)));
    }
    line = edge.line();
    String element = edge.isNode() ? "node" : "edge";
    edges.append('<').append(element);
    attribute(edge.isNode() ? "id" : "source", edge.source());
    attribute("target", edge.target());
    edges.append('>');
    edge.data()
        .forEach(
            (name, value) -> {
              edges.append("<data");
              attribute("key", name);
              XmlCopy.escape(value, edges.append('>'));
              edges.append("</data>");
            });
    edges.append("</").append(element).append('>');
  }

  private void attribute(String name, @Nullable String value) {
    if (value != null) {
      XmlCopy.escape(value, edges.append(' ').append(name).append("=\""));
      edges.append('"');
    }
  }

  /** XML 1.1 can hold every character that either version can. */
  private void flush() {
    if (!edges.isEmpty()) {
      String document = "<?xml version='1.1'?><graphml><graph>" + edges + "</graph></graphml>";
      edges.setLength(0);
      out.accept(new Piece(document.getBytes(UTF_8), Format.GRAPHML.contentType(), firstLine));
    }
  }
}
