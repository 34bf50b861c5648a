package io.triplesink.graph.internal.engine.trustgraph;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.internal.claim.Spelling;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A triple as TrustGraph 2.x stores it: bare values, and the object's kind, datatype and language.
 * That is less than cells say of a subject or a blank node. It is more than they say of a literal,
 * since it keeps the letter case of a language tag, and an {@code xsd:string} that was written out.
 */
public record Verbatim(String s, String p, String o, String otype, String dtype, String lang)
    implements Spelling {
  private static final String NODE = "u";
  private static final String LITERAL = "l";
  private static final String QUOTED = "t";
  private static final Pattern LABEL = Pattern.compile("\\w([\\w.-]*[\\w-])?");

  static Verbatim of(StoredClaim claim) {
    if (claim.spelling() instanceof Spelling.Terms written) {
      return of(written.terms().s(), written.terms().p(), written.terms().o());
    }
    return claim.spelling() instanceof Verbatim stored ? stored : of(claim.triple());
  }

  public static Verbatim of(Triple cells) {
    return of(Term.ofCell(cells.s()), Term.ofCell(cells.p()), Term.ofCell(cells.o()));
  }

  public static Verbatim of(Term s, Term p, Term o) {
    if (o instanceof Term.Literal literal) {
      String datatype = requireNonNullElse(literal.datatype(), "");
      return new Verbatim(value(s), value(p), value(o), LITERAL, datatype, literal.language());
    }
    String otype = o instanceof Term.Quoted ? QUOTED : NODE;
    return new Verbatim(value(s), value(p), value(o), otype, "", "");
  }

  /**
   * The cells that it reads as. No kind is stored for a subject or a predicate. In RDF a subject
   * that is no IRI is a blank node, and beside a phrase it is a phrase too.
   */
  public Triple triple() {
    Term predicate = unnamedKind(p);
    Term subject = unnamedKind(s);
    if (subject instanceof Term.Literal && predicate instanceof Term.Iri && isLabel(s)) {
      subject = new Term.Blank(s);
    }
    return new Triple(subject.cell(), predicate.cell(), object().normal().cell());
  }

  /** Itself, or null if it is what these cells are stored as. */
  public @Nullable Verbatim unlessImpliedBy(Triple cells) {
    return equals(of(cells)) ? null : this;
  }

  /** The cells that it reads as, and then the others with names of another kind but its values. */
  public List<Triple> aliases() {
    Triple read = triple();
    Set<Triple> aliases = new LinkedHashSet<>(List.of(read));
    for (String subject : names(s, true)) {
      for (String predicate : names(p, true)) {
        for (String object : otype.equals(NODE) ? names(o, false) : List.of(read.o())) {
          aliases.add(new Triple(subject, predicate, object));
        }
      }
    }
    return List.copyOf(aliases);
  }

  /**
   * The kinds, in order, under which its object may be stored. A quoted triple whose literals are
   * not normal reads as its text, so that a lookup for what was read finds it again.
   */
  public List<String> otypes() {
    return !otype.equals(NODE) && o.startsWith(QuotedJson.START)
        ? List.of(LITERAL, QUOTED)
        : List.of(otype);
  }

  /** Whether a term has no name, or a subject or a predicate no text. */
  boolean hasBlankCell() {
    return s.isBlank() || p.isBlank() || (o.isBlank() && otype.equals(NODE));
  }

  @Override
  public int size() {
    return s.length() + p.length() + o.length() + dtype.length() + lang.length();
  }

  private Term object() {
    if (otype.equals(NODE)) {
      return isLabel(o) ? new Term.Blank(o) : new Term.Iri(o);
    }
    Term quoted = otype.equals(QUOTED) ? QuotedJson.read(o) : null;
    return quoted != null ? quoted : literal(o, dtype, lang);
  }

  /** TrustGraph has empty text for no datatype. */
  static Term.Literal literal(String text, @Nullable String datatype, String language) {
    return new Term.Literal(text, "".equals(datatype) ? null : datatype, language);
  }

  private static List<String> names(String value, boolean anyKind) {
    if (Term.Iri.isBare(value)) {
      return List.of(value);
    }
    Stream<Term> nodes = Stream.of(new Term.Iri(value), new Term.Blank(value));
    Stream<Term> others =
        anyKind ? Stream.of(new Term.Literal(value), unnamedKind(value)) : Stream.empty();
    return Stream.concat(nodes, others).map(Term::cell).toList();
  }

  private static Term unnamedKind(String value) {
    if (isIri(value)) {
      return new Term.Iri(value);
    }
    Term quoted = QuotedJson.read(value);
    return quoted != null ? quoted : new Term.Literal(value);
  }

  private static boolean isIri(String value) {
    return Term.Iri.isBare(value)
        || (Term.Iri.hasScheme(value) && value.chars().noneMatch(Term.Iri::excludes));
  }

  private static boolean isLabel(String value) {
    return LABEL.matcher(value).matches();
  }

  private static String value(Term term) {
    if (term instanceof Term.Iri named) {
      return named.iri();
    }
    if (term instanceof Term.Blank blank) {
      return blank.label();
    }
    return term instanceof Term.Literal literal
        ? literal.text()
        : QuotedJson.write((Term.Quoted) term);
  }
}
