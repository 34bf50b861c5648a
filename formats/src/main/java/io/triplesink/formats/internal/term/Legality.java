package io.triplesink.formats.internal.term;

import static io.triplesink.graph.text.Printable.quoted;

import io.triplesink.graph.text.Term;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.RiotChars;

/**
 * What the RDF syntaxes can hold, which is less than cells can. Parsing and export share these
 * rules. A breach is an {@link IllegalArgumentException} with the cause.
 */
public final class Legality {
  private Legality() {}

  /** Checks a triple, its terms and the triples inside them. */
  public static void check(Triple triple) {
    checkPositions(triple.getSubject(), triple.getPredicate());
    check(triple.getSubject());
    check(triple.getPredicate());
    check(triple.getObject());
  }

  /** Checks a term, wherever it stands. */
  public static void check(Node term) {
    if (term.isURI()) {
      checkIri(term.getURI());
    } else if (term.isBlank()) {
      checkLabel(term.getBlankNodeLabel());
    } else if (term.isLiteral()) {
      checkIri(term.getLiteralDatatypeURI());
    } else {
      check(term.getTriple());
    }
  }

  /** Checks that these kinds of term may be a subject and a predicate. */
  public static void checkPositions(Node subject, Node predicate) {
    if (!subject.isURI() && !subject.isBlank()) {
      throw new IllegalArgumentException(
          "the subject " + quoted(Lossless.encode(subject)) + " is not an IRI or a blank node");
    }
    if (!predicate.isURI()) {
      throw new IllegalArgumentException(
          "the predicate " + quoted(Lossless.encode(predicate)) + " is not an IRI");
    }
  }

  /** Checks that an IRI is absolute and has only the characters that N-Triples allows in one. */
  public static void checkIri(String iri) {
    if (!Term.Iri.hasScheme(iri)) {
      throw new IllegalArgumentException("the IRI " + quoted(iri) + " is relative, with no base");
    }
    for (int i = 0; i < iri.length(); i++) {
      if (Term.Iri.excludes(iri.charAt(i))) {
        throw new IllegalArgumentException(
            "the IRI " + quoted(iri) + " may not hold " + quoted(iri.substring(i, i + 1)));
      }
    }
  }

  /** Checks that N-Triples allows a blank node this label. */
  public static void checkLabel(String label) {
    if (label.isEmpty()
        || !RiotChars.isPNChars_U_N(label.codePointAt(0))
        || label.endsWith(".")
        || !label.codePoints().allMatch(c -> c == '.' || RiotChars.isPNChars(c))) {
      throw new IllegalArgumentException(quoted(label) + " is not a blank node's label");
    }
  }
}
