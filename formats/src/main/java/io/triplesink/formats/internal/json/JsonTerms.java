package io.triplesink.formats.internal.json;

import static io.triplesink.graph.text.Printable.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.record.Envelope;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.record.Written;
import io.triplesink.formats.internal.term.Literals;
import io.triplesink.formats.internal.term.Lossless;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.FormatSettings.TermEncoding;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/** Cells from JSON. Scalars and TrustGraph 1.x terms are cells already; 2.x terms are encoded. */
record JsonTerms(Terms terms, boolean tenants) {
  private static final Value NO_PREDICATE = new Value.Scalar("", JsonToken.VALUE_STRING);

  Written triple(Value value) {
    if (value instanceof Fields fields) {
      boolean needsNone = fields.isMerge() && fields.find(Field.PREDICATE) == null;
      return triple(
          fields.get(Field.SUBJECT),
          needsNone ? NO_PREDICATE : fields.get(Field.PREDICATE),
          fields.get(Field.OBJECT));
    }
    if (!(value instanceof Value.Tuple tuple)) {
      throw new Fault("is " + value.kind() + ", expected subject, predicate and object");
    }
    if (tuple.size() != 3) {
      String size = tuple.size() == 1 ? "1 element" : tuple.size() + " elements";
      throw new Fault("has " + size + ", expected subject, predicate and object");
    }
    return triple(tuple.first().get(0), tuple.first().get(1), tuple.first().get(2));
  }

  private Written triple(Value s, Value p, Value o) {
    Triple cells =
        new Triple(cell(Field.SUBJECT, s), cell(Field.PREDICATE, p), cell(Field.OBJECT, o));
    if (!(isTyped(s) || isTyped(p) || isTyped(o))) {
      return new Written(cells, null, null);
    }
    Term.Quoted all =
        new Term.Quoted(term(Field.SUBJECT, s), term(Field.PREDICATE, p), term(Field.OBJECT, o));
    Term.Quoted normal = all.normal();
    if (all.equals(normal)) {
      return new Written(cells, null, null);
    }
    boolean unaltered =
        terms.encoding() == TermEncoding.LOSSLESS
            && cells.equals(new Triple(normal.s().cell(), normal.p().cell(), normal.o().cell()));
    return new Written(
        cells,
        unaltered ? all : null,
        Fault.of(
                () -> {
                  check(Field.SUBJECT, all.s());
                  check(Field.PREDICATE, all.p());
                  check(Field.OBJECT, all.o());
                })
            .orElse(null));
  }

  /** Throws, with the cause, at a literal that RDF does not have. */
  private static void check(Field role, Term term) {
    if (term instanceof Term.Quoted quoted) {
      List.of(quoted.s(), quoted.p(), quoted.o()).forEach(inner -> check(role, inner));
    } else if (term instanceof Term.Literal literal && !literal.isValid()) {
      String datatype = requireNonNullElse(literal.datatype(), "");
      if (literal.language().isEmpty()) {
        Literals.typed(literal.text(), datatype);
      } else if (datatype.isEmpty() || Term.Literal.impliesLanguage(datatype)) {
        Literals.tagged(literal.text(), literal.language());
      } else {
        throw new Fault("has both a language and a datatype in its " + role);
      }
    }
  }

  /** What the usual fields of a triple or a batch say about it. */
  Envelope envelope(Value value) {
    if (!(value instanceof Fields fields)) {
      return Envelope.NONE;
    }
    String collection = ownOrMetadata(fields, Field.COLLECTION);
    if (collection != null) {
      Keys.check(collection);
    }
    String tenant = tenants ? ownOrMetadata(fields, Field.USER) : null;
    String deleted = fields.find(Field.DELETED) instanceof Value.Scalar it ? it.text() : null;
    Envelope.Op op = Envelope.op(fields.text(Field.OP), deleted);
    String graph = graph(fields);
    return new Envelope(
        collection, tenant, op, graph != null ? List.of(graph) : sources(fields), null, List.of());
  }

  /**
   * The list that an export gives a triple. A field of that name with no text in it is another's.
   */
  private static List<String> sources(Fields fields) {
    if (!(fields.find(Field.SOURCES) instanceof Value.Tuple list)
        || list.first().stream().noneMatch(Value.Scalar.class::isInstance)) {
      return List.of();
    }
    List<String> names = new ArrayList<>(list.size());
    for (Value source : list.first()) {
      if (!(source instanceof Value.Scalar name)) {
        throw new Fault("has " + source.kind() + " among its sources, expected text");
      }
      names.add(name.text());
    }
    return names;
  }

  private static @Nullable String ownOrMetadata(Fields fields, Field field) {
    String own = fields.text(field);
    return own == null && fields.find(Field.METADATA) instanceof Fields metadata
        ? metadata.text(field)
        : own;
  }

  /** The name of a triple's graph, or null for the default graph. */
  @Nullable String graph(Fields triple) {
    Value value = triple.find(Field.GRAPH);
    if (value == null) {
      return null;
    }
    String name =
        isTyped(value) ? terms.graphName(node(Field.GRAPH, value)) : bare(Field.GRAPH, value);
    return name.isEmpty() ? null : name;
  }

  private String cell(Field role, Value value) {
    return isTyped(value) ? terms.cell(node(role, value)) : terms.cell(bare(role, value));
  }

  private static boolean isTyped(Value value) {
    return value instanceof Fields term
        && term.find(Field.IS_URI) == null
        && term.find(Field.TYPE) != null;
  }

  private static String bare(Field role, Value value) {
    if (value instanceof Fields term && term.mentions(Field.IS_URI)) {
      return content(role, term, Field.VALUE);
    }
    if (value instanceof Value.Scalar scalar) {
      return scalar.text();
    }
    boolean nested = value instanceof Fields && role != Field.GRAPH;
    throw Value.unexpected(
        value,
        role,
        "text, a number, a boolean or a TrustGraph term"
            + (nested ? ". Point inside it with fields." + role + ", or with --field" : ""));
  }

  private Node node(Field role, Value value) {
    return Lossless.toStore(term(role, value).normal());
  }

  /** A term just as it is written. */
  private Term term(Field role, Value value) {
    if (!isTyped(value)) {
      return Term.ofCell(bare(role, value));
    }
    Fields term = (Fields) value;
    String type = content(role, term, Field.TYPE);
    return switch (type) {
      case "i" -> new Term.Iri(name(role, term, Field.IRI));
      case "b" -> new Term.Blank(name(role, term, Field.ID));
      case "l" -> literal(role, term);
      case "t" -> tripleTerm(role, term);
      default ->
          throw new Fault(
              "has the type " + quoted(type) + " in its " + role + ", expected i, b, l or t");
    };
  }

  private static Term literal(Field role, Fields term) {
    String text = content(role, term, Field.VALUE);
    String language = requireNonNullElse(term.text(Field.LANGUAGE), "");
    String datatype = requireNonNullElse(term.text(Field.DATATYPE), "");
    return new Term.Literal(text, datatype.isEmpty() ? null : datatype, language);
  }

  private Term tripleTerm(Field role, Fields term) {
    if (!(term.find(Field.TRIPLE) instanceof Fields triple)) {
      throw new Fault("has no triple in its " + role);
    }
    return new Term.Quoted(
        term(role, triple.get(Field.SUBJECT)),
        term(role, triple.get(Field.PREDICATE)),
        term(role, triple.get(Field.OBJECT)));
  }

  private static String name(Field role, Fields term, Field field) {
    String name = content(role, term, field);
    if (name.isBlank()) {
      throw new Fault("has a blank " + field + " in its " + role);
    }
    return name;
  }

  private static String content(Field role, Fields term, Field field) {
    if (term.find(field) instanceof Value.Scalar scalar) {
      return scalar.text();
    }
    throw new Fault("has no " + field + " in its " + role);
  }
}
