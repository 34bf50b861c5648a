package io.triplesink.formats.internal.rdf;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.text.Term;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;

/** Writes RDF/XML again as a parser reads it: with no DTD, and each tag on the line that it had. */
public final class XmlCopy {
  /**
   * Goes before an absolute IRI. Jena refuses many that the other syntaxes accept, but hands what
   * starts with {@code _:} to the profile unchecked.
   */
  static final String AS_WRITTEN = "_:as written ";

  private static final Set<String> IRI_ATTRIBUTES = Set.of("about", "resource", "type");
  private static final Set<String> NOT_LITERAL = Set.of("Resource", "Collection");

  private final XMLStreamReader xml;
  private final StringBuilder out = new StringBuilder();
  private int taken;
  private long line = 1;
  private int literalDepth;

  XmlCopy(XMLStreamReader xml) {
    this.xml = xml;
    out.append("<?xml version='").append(requireNonNullElse(xml.getVersion(), "1.0")).append("'?>");
  }

  /** Writes the parser's current event. */
  void add() {
    out.delete(0, taken);
    taken = 0;
    switch (xml.getEventType()) {
      case XMLStreamConstants.START_ELEMENT -> startTag();
      case XMLStreamConstants.END_ELEMENT -> {
        literalDepth = Math.max(0, literalDepth - 1);
        out.append("</").append(name(xml.getPrefix(), xml.getLocalName()));
        closeTag();
      }
      case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> escape(xml.getText(), out);
      case XMLStreamConstants.COMMENT -> inLiteral("<!--" + xml.getText() + "-->");
      case XMLStreamConstants.PROCESSING_INSTRUCTION ->
          inLiteral("<?" + xml.getPITarget() + " " + xml.getPIData() + "?>");
      default -> {}
    }
  }

  /** Whether the elements that follow are the text of one literal. */
  boolean isInLiteral() {
    return literalDepth > 0;
  }

  int waiting() {
    return out.length() - taken;
  }

  /** Moves what is waiting, as {@link java.io.Reader#read(char[], int, int)} does. */
  int take(char[] buffer, int offset, int length) {
    int count = Math.min(length, waiting());
    out.getChars(taken, taken + count, buffer, offset);
    taken += count;
    return count == 0 ? -1 : count;
  }

  private void startTag() {
    out.append('<').append(name(xml.getPrefix(), xml.getLocalName()));
    for (int i = 0; i < xml.getNamespaceCount(); i++) {
      String prefix = xml.getNamespacePrefix(i);
      attribute(
          prefix == null ? "xmlns" : "xmlns:" + prefix,
          requireNonNullElse(xml.getNamespaceURI(i), ""));
    }
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      String name = name(xml.getAttributePrefix(i), xml.getAttributeLocalName(i));
      // In XML 1.1 the parser lists the namespaces here as well.
      if (!name.equals("xmlns") && !name.startsWith("xmlns:")) {
        attribute(name, (isAbsoluteIri(i) ? AS_WRITTEN : "") + xml.getAttributeValue(i));
      }
    }
    String parseType = xml.getAttributeValue(RDF.uri, "parseType");
    if (isInLiteral() || (parseType != null && !NOT_LITERAL.contains(parseType))) {
      literalDepth++;
    }
    closeTag();
  }

  /** One with dot segments is left for Jena to resolve. */
  private boolean isAbsoluteIri(int attribute) {
    String value = xml.getAttributeValue(attribute);
    return !isInLiteral()
        && RDF.uri.equals(xml.getAttributeNamespace(attribute))
        && IRI_ATTRIBUTES.contains(xml.getAttributeLocalName(attribute))
        && Term.Iri.hasScheme(value)
        && !value.contains("/.");
  }

  private void closeTag() {
    for (long end = xml.getLocation().getLineNumber(); line < end; line++) {
      out.append('\n');
    }
    out.append('>');
  }

  private void inLiteral(String markup) {
    if (isInLiteral()) {
      out.append(markup);
      line += markup.chars().filter(c -> c == '\n').count();
    }
  }

  private void attribute(String name, String value) {
    out.append(' ').append(name).append("=\"");
    escape(value, out);
    out.append('"');
  }

  /** Appends text so that it can be content or the value of an attribute, and takes one line. */
  public static void escape(String text, StringBuilder out) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) || "<>&\"\u2028".indexOf(c) >= 0) {
        out.append("&#").append((int) c).append(';');
      } else {
        out.append(c);
      }
    }
  }

  static String name(@Nullable String prefix, String local) {
    return prefix == null || prefix.isEmpty() ? local : prefix + ":" + local;
  }
}
