package io.triplesink.formats.internal.graphml;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.formats.internal.rdf.GuardedXml;
import io.triplesink.formats.internal.record.BoundedReader;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the edges of a GraphML document, as a stream. */
public final class EdgeReader {
  private final XMLStreamReader xml;
  private final Consumer<String> warnings;
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, String> defaults = new HashMap<>();
  private final boolean entities;
  private @Nullable Edge node;
  private long nodeChars;
  private int keys;
  private long keyChars;

  private EdgeReader(XMLStreamReader xml, boolean entities, Consumer<String> warnings) {
    this.entities = entities;
    this.xml = xml;
    this.warnings = warnings;
  }

  /**
   * Hands over each edge, those of nested graphs too, and with {@code entities} each node. A fault
   * is a {@link BadRecordException}.
   */
  public static void read(
      GuardedXml text, boolean entities, Consumer<Edge> out, Consumer<String> warnings) {
    try {
      new EdgeReader(
              XMLInputFactory.newDefaultFactory().createXMLStreamReader(text), entities, warnings)
          .document(out);
    } catch (XMLStreamException e) {
      throw GuardedXml.refusal(e);
    }
  }

  private void document(Consumer<Edge> out) throws XMLStreamException {
    xml.nextTag();
    if (!xml.getLocalName().equals("graphml")) {
      throw fault("the document is " + Printable.quoted(xml.getLocalName()) + ", expected graphml");
    }

    while (xml.hasNext()) {
      xml.next();
      if (xml.isEndElement() && xml.getLocalName().equals("node")) {
        endNode(out);
      } else if (xml.isStartElement()) {
        switch (xml.getLocalName()) {
          case "key" -> key();
          case "edge" -> {
            endNode(out);
            out.accept(edge());
          }
          case "node" -> {
            endNode(out);
            node =
                new Edge(
                    line(),
                    attribute("id"),
                    null,
                    new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                    true);
          }
          case "data" -> data();
          case "hyperedge" -> throw fault("a hyperedge is no triple: write it as edges");
          default -> {}
        }
      }
    }
  }

  private void key() throws XMLStreamException {
    if (++keys > Limits.GRAPHML_KEYS) {
      throw fault("the document is over the limit of " + Limits.GRAPHML_KEYS + " keys");
    }
    String id = requireNonNullElse(attribute("id"), "");
    String name = requireNonNullElse(attribute("attr.name"), id);
    boolean ofEdges = requireNonNullElse(attribute("for"), "all").matches("edge|all");
    names.put(id, name);
    keyChars += id.length() + name.length();
    while (nextChild()) {
      boolean isDefault = xml.getLocalName().equals("default");
      String value = text();
      if (isDefault && ofEdges) {
        defaults.put(name, value);
        keyChars += value.length();
      }
    }
    BoundedReader.check(keyChars, line());
  }

  private Edge edge() throws XMLStreamException {
    Map<String, String> data = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    data.putAll(defaults);
    Edge edge = new Edge(line(), attribute("source"), attribute("target"), data, false);
    long chars = 0;
    while (nextChild()) {
      if (xml.getLocalName().equals("graph")) {
        throw fault("a graph within an edge cannot be read: move it out");
      }
      String name = xml.getLocalName().equals("data") ? keyName() : null;
      String value = text();
      if (name != null) {
        data.put(name, value);
        chars += name.length() + value.length();
        BoundedReader.check(chars, edge.line());
      }
    }
    return edge;
  }

  /** A node's data come before any graph within it. */
  private void endNode(Consumer<Edge> out) {
    if (node != null && entities && !node.data().isEmpty()) {
      out.accept(node);
    }
    node = null;
    nodeChars = 0;
  }

  private void data() throws XMLStreamException {
    String name = keyName();
    String value = text();
    if (node != null && !value.isBlank()) {
      if (name.matches("(?i)name|label")) {
        warnings.accept("nodes are stored by their ids, and their \"" + name + "\" is left out");
      }
      if (entities) {
        node.data().put(name, value);
        nodeChars += name.length() + value.length();
        BoundedReader.check(nodeChars, node.line());
      }
    }
  }

  /** Some tools declare no keys, and use their names as ids. */
  private String keyName() {
    String id = requireNonNullElse(attribute("key"), "");
    return names.getOrDefault(id, id);
  }

  /** Moves to the start of the current element's next child, or else to its own end. */
  private boolean nextChild() throws XMLStreamException {
    do {
      xml.next();
    } while (!xml.isStartElement() && !xml.isEndElement());
    return xml.isStartElement();
  }

  /** All the text within the current element, to whose end it moves. */
  private String text() throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    long line = line();
    for (int depth = 1; depth > 0; ) {
      xml.next();
      depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
      if (xml.isCharacters()) {
        BoundedReader.check(text.append(xml.getText()).length(), line);
      }
    }
    return text.toString();
  }

  private @Nullable String attribute(String name) {
    return xml.getAttributeValue(null, name);
  }

  private long line() {
    return xml.getLocation().getLineNumber();
  }

  private BadRecordException fault(String cause) {
    return BadRecordException.at(line(), 0, cause);
  }
}
