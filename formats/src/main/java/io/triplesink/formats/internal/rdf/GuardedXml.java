package io.triplesink.formats.internal.rdf;

import io.triplesink.formats.internal.record.BoundedReader;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.jena.vocabulary.OWL;

/**
 * Reads XML, and passes it on with its entities expanded. Jena's parser takes no limits but the
 * JVM's, and drops an external entity without a word; this one refuses the entity, and bounds
 * nesting, expansion and the size of a term.
 */
public final class GuardedXml extends Reader {
  private static final Pattern WITH_DEFAULT =
      Pattern.compile("<!ATTLIST\\s++(\\S++)[^<>\"']*+[\"']");

  private final Set<String> withDefaults = new HashSet<>();
  private final XMLStreamReader xml;
  private final XmlCopy copy;
  private long termBytes;
  private long termLine = 1;
  private int depth;
  private boolean inOntology;

  /** Reads text that is already decoded, whatever encoding it declares. */
  public GuardedXml(Reader text) {
    try {
      xml = factory().createXMLStreamReader(text);
    } catch (XMLStreamException e) {
      throw refusal(e);
    }
    copy = new XmlCopy(xml);
  }

  /** Reads bytes in the encoding that they declare. */
  public GuardedXml(InputStream bytes) {
    try {
      xml = factory().createXMLStreamReader(new Counted(bytes));
    } catch (XMLStreamException e) {
      throw refusal(e);
    }
    copy = new XmlCopy(xml);
  }

  @Override
  public int read(char[] buffer, int offset, int length) {
    try {
      while (copy.waiting() < length && xml.hasNext()) {
        advance();
      }
    } catch (XMLStreamException e) {
      throw refusal(e);
    }
    return copy.take(buffer, offset, length);
  }

  @Override
  public void close() {}

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    factory.setProperty("jdk.xml.totalEntitySizeLimit", Limits.RECORD_BYTES);
    factory.setProperty("jdk.xml.entityExpansionLimit", Limits.ENTITY_USES);
    factory.setXMLResolver(
        (publicId, systemId, base, namespace) -> {
          throw new BadRecordException(
              "the external entity " + Printable.quoted(systemId) + " is never read: inline it");
        });
    return factory;
  }

  private void advance() throws XMLStreamException {
    xml.next();
    depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
    if (depth > Limits.DEPTH) {
      throw new XMLStreamException(Limits.TOO_DEEP, xml.getLocation());
    }
    if (xml.isStartElement() && depth <= 2) {
      refuseOwlXml();
    }
    checkDefaults();
    copy.add();
    if ((xml.isStartElement() || xml.isEndElement()) && !copy.isInLiteral()) {
      termBytes = 0;
      termLine = xml.getLocation().getLineNumber();
    }
  }

  /** The JDK's parser gives a tag such as {@code <a/>} none of the DTD's default attributes. */
  private void checkDefaults() throws XMLStreamException {
    if (xml.getEventType() == XMLStreamReader.DTD) {
      WITH_DEFAULT.matcher(xml.getText()).results().forEach(it -> withDefaults.add(it.group(1)));
    } else if (xml.isStartElement() && xml.getAttributeCount() + xml.getNamespaceCount() == 0) {
      String name = XmlCopy.name(xml.getPrefix(), xml.getLocalName());
      if (withDefaults.contains(name)) {
        throw new XMLStreamException(
            "<" + name + "/> would lose its default attributes: give it an end tag",
            xml.getLocation());
      }
    }
  }

  /** In RDF/XML an ontology's children are properties, whose names OWL starts in lower case. */
  private void refuseOwlXml() {
    boolean owlClass =
        OWL.NS.equals(xml.getNamespaceURI()) && Character.isUpperCase(xml.getLocalName().charAt(0));
    if (depth == 1) {
      inOntology = owlClass && xml.getLocalName().equals("Ontology");
    }
    if (inOntology
        && (depth == 1 ? xml.getAttributeValue(null, "ontologyIRI") != null : owlClass)) {
      throw new BadRecordException(
          "this is OWL/XML, not RDF/XML: save the ontology as RDF/XML or Turtle");
    }
  }

  /** A parser's complaint, with its place. */
  public static BadRecordException refusal(XMLStreamException e) {
    String cause = String.valueOf(e.getMessage()).replaceFirst("^ParseError at .*\nMessage: ", "");
    Location at = e.getLocation();
    return at == null
        ? BadRecordException.at(0, 0, cause)
        : BadRecordException.at(at.getLineNumber(), at.getColumnNumber(), cause);
  }

  private final class Counted extends ProxyInputStream {
    Counted(InputStream bytes) {
      super(bytes);
    }

    @Override
    protected void afterRead(int count) {
      termBytes += Math.max(count, 0);
      BoundedReader.check(termBytes, termLine);
    }

    // The parser would call the stream's failure a syntax error.
    @Override
    protected void handleIOException(IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
