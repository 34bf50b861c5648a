package io.triplesink.formats.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.mapping.Shape;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.Envelope;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.record.Written;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the triples of a record: by the settings, else by the usual names, else by its shape.
 *
 * @param entities whether to add an extractor's entities too
 * @param removing whether they are those of a row that is gone, whatever the row says
 */
record MappedRecords(
    Mapping given, JsonTerms terms, ChangeCollector changes, boolean entities, boolean removing) {
  private static final Pointer GRAPH_DICT = Pointer.of("graph_dict");
  private static final Value UNNAMED =
      new Value.Scalar(Shape.UNNAMED_PREDICATE, JsonToken.VALUE_STRING);

  /** A list of triples, how to read each, and its shape if it was found by one. */
  private record Batch(Mapping mapping, @Nullable Shape shape, List<Tree> elements) {
    /** Around a value that is in no list. */
    static final Batch NONE = usual(List.of());

    static Batch usual(List<Tree> elements) {
      return new Batch(Mapping.USUAL, null, elements);
    }

    static Batch of(Shape shape, List<Tree> elements) {
      return new Batch(shape.mapping(), shape, elements);
    }
  }

  /** A triple's cells, and the mapping that led to them. */
  private record Found(Value cells, Mapping by) {}

  /** Reads a triple or a batch, and gives its fault if it is bad as a whole. */
  Optional<String> read(Tree record) {
    return Fault.of(
        () -> {
          Batch batch = ChangeEvent.of(record.value()) == null ? namedBatch(record) : null;
          if (batch != null) {
            addAll(record, batch);
          } else {
            add(record, Batch.NONE);
          }
        });
  }

  /** A bad envelope is the record's fault, not that of each triple. */
  private void addAll(Tree record, Batch batch) {
    Envelope envelope = mapped(record, batch.shape(), false).within(envelope(record));
    Runnable adding =
        () -> {
          for (Tree element : batch.elements()) {
            Fault.of(() -> add(element, batch)).ifPresent(changes::reject);
          }
          for (Tree entity : entities ? Entities.in(record) : List.<Tree>of()) {
            Fault.of(() -> addEntity(entity)).ifPresent(changes::reject);
          }
        };
    if (batch.shape() == Shape.LANGCHAIN) {
      Tree around = record.around();
      changes.chunk(envelope, around != null && around.at(Shape.CONNECT.mark()) == null, adding);
    } else {
      changes.batch(envelope, adding);
    }
  }

  /** What the settings and a shape point to. A strict reading refuses what is not text. */
  private Envelope mapped(Tree tree, @Nullable Shape shape, boolean strict) {
    return new Envelope(
        text(tree, given.collection(), strict),
        null,
        removing ? Envelope.Op.DELETE : null,
        List.of(),
        text(tree, given.source(), strict),
        given.source().isSet() ? List.of() : Documents.of(tree, shape));
  }

  /** What a value says of its triples, and else what those around it say. */
  private Envelope envelope(@Nullable Tree tree) {
    if (tree == null) {
      return Envelope.NONE;
    }
    Envelope around = envelope(tree.around());
    return ChangeEvent.of(tree.value()) != null
        ? around
        : terms.envelope(tree.value()).within(around);
  }

  private void add(Tree element, Batch list) {
    ChangeEvent event = ChangeEvent.of(element.value());
    if (event != null) {
      addRows(element, event);
      return;
    }
    Envelope envelope = envelope(element);
    Found triple = tripleOf(element, list);
    if (triple != null) {
      addClaims(element.value(), triple, mapped(element, list.shape(), true).within(envelope));
      return;
    }
    Batch named = namedBatch(element);
    Batch batch = named != null ? named : shapedBatch(element);
    if (batch != null) {
      addAll(element, batch);
    } else if (!(entities && addEntity(element)) && !isMemoryEntity(element)) {
      throw unmatched((Fields) element.value());
    }
  }

  private void addClaims(Value element, Found found, Envelope envelope) {
    Written triple = terms.triple(found.cells());
    List<Fields> claims = OtherFields.claims(element);
    if (!found.by().namesCells()) {
      OtherFields.warnOfNested(element, changes);
    }
    if (claims.isEmpty()) {
      changes.add(
          triple.with(
              OtherFields.extras(element, name -> given.uses(name) || found.by().uses(name))),
          envelope);
    }
    for (Fields claim : claims) {
      String source = ((Value.Scalar) requireNonNull(claim.named("source"))).text();
      changes.add(
          triple.with(OtherFields.extras(claim, "source"::equals)),
          Envelope.ofGraph(source).within(envelope));
    }
  }

  /** Tells whether an element is an entity. */
  private boolean addEntity(Tree element) {
    Optional<Entities> shape = Entities.of(element);
    shape.ifPresent(
        fitting -> {
          Envelope envelope = mapped(element, fitting.documents(), true).within(envelope(element));
          fitting.triples(element).forEach(cells -> changes.add(terms.triple(cells), envelope));
        });
    return shape.isPresent();
  }

  private void addRows(Tree event, ChangeEvent rows) {
    if (rows.removes()) {
      new MappedRecords(given, terms, changes, entities, true)
          .addRow(event, rows.before(), ChangeEvent.NO_OLD_ROW);
    }
    if (rows.inserts()) {
      addRow(event, rows.after(), "is a change with no row under after");
    }
  }

  private void addRow(Tree event, @Nullable Value row, String ifMissing) {
    (row == null ? Optional.of(ifMissing) : read(new Tree(row, event))).ifPresent(changes::reject);
  }

  /** MCP's memory server writes its entities among its relations, and they state no triple. */
  private static boolean isMemoryEntity(Tree element) {
    return element.at(Pointer.of("type")) instanceof Value.Scalar type
        && type.text().equals("entity")
        && element.at(Pointer.of("entityType")) != null;
  }

  /** The list that the settings name, or that has the usual name. */
  private @Nullable Batch namedBatch(Tree record) {
    List<Tree> elements = record.elements(given.triples());
    if (elements != null) {
      return new Batch(given, null, elements);
    }
    if (record.value() instanceof Fields fields && fields.isBatch()) {
      List<Value> triples =
          fields.find(Field.TRIPLES) instanceof Value.Tuple list ? list.first() : List.of();
      return Batch.usual(triples.stream().map(it -> new Tree(it, record)).toList());
    }
    return null;
  }

  /**
   * The list of a known shape. An empty one counts only if no other has triples, and best if it has
   * a source.
   */
  private static @Nullable Batch shapedBatch(Tree record) {
    if (record.at(GRAPH_DICT) instanceof Fields subjects) {
      return Batch.usual(bySubject(subjects).map(it -> new Tree(it, record)).toList());
    }
    Batch empty = null;
    for (Shape shape : Shape.OF_LISTS) {
      List<Tree> elements = record.elements(shape.mapping().triples());
      if (elements == null || (shape.mark().isSet() && record.at(shape.mark()) == null)) {
        continue;
      }
      if (elements.isEmpty()) {
        boolean named = record.at(shape.mapping().source()) != null;
        empty = empty == null || named ? Batch.of(shape, elements) : empty;
      } else if (elements.stream().anyMatch(element -> fits(element, shape))) {
        return Batch.of(shape, elements);
      }
    }
    return empty;
  }

  /** LlamaIndex's simple store lists pairs of a predicate and an object under each subject. */
  private static Stream<Value> bySubject(Fields subjects) {
    return subjects.all().entrySet().stream()
        .flatMap(
            subject ->
                elements(subject.getValue())
                    .map(
                        pair -> {
                          Value name = new Value.Scalar(subject.getKey(), JsonToken.VALUE_STRING);
                          List<Value> cells =
                              Stream.concat(Stream.of(name), elements(pair)).toList();
                          return new Value.Tuple(cells, cells.size());
                        }));
  }

  private static Stream<Value> elements(Value value) {
    return value instanceof Value.Tuple list ? list.first().stream() : Stream.of(value);
  }

  /** The one triple that an element is, or null for an object that is none. */
  private @Nullable Found tripleOf(Tree element, Batch list) {
    if (given.cells().stream().anyMatch(cell -> element.at(cell) != null)) {
      return pick(element, given, false);
    }
    if (list.mapping().namesCells()) {
      return pick(element, list.mapping(), lacksPredicate(element, list.shape()));
    }
    if (!(element.value() instanceof Fields fields) || fields.isTriple()) {
      return new Found(element.value(), Mapping.USUAL);
    }
    List<String> names =
        fields.all().keySet().stream()
            .filter(name -> !Value.NULL.equals(fields.all().get(name)))
            .toList();
    return Shape.ofTriples(names)
        .filter(shape -> fits(element, shape))
        .findFirst()
        .map(shape -> pick(element, shape.mapping(), lacksPredicate(element, shape)))
        .orElse(null);
  }

  private static boolean fits(Tree element, Shape shape) {
    if (!shape.mapping().namesCells()) {
      return (element.value() instanceof Fields fields && !fields.all().isEmpty())
          || element.value() instanceof Value.Tuple;
    }
    List<Pointer> cells = shape.mapping().cells();
    return element.at(cells.get(0)) != null
        && (element.at(cells.get(1)) != null || lacksPredicate(element, shape))
        && element.at(cells.get(2)) != null;
  }

  /** Whether an element has its shape's field for the predicate, and was free to leave it empty. */
  private static boolean lacksPredicate(Tree element, @Nullable Shape shape) {
    if (shape == null || !shape.mayLackPredicate() || !(element.value() instanceof Fields fields)) {
      return false;
    }
    Value predicate = fields.named(shape.mapping().cells().get(1).steps().get(0));
    return Value.NULL.equals(predicate)
        || (predicate instanceof Value.Scalar it && it.text().isBlank());
  }

  private static Found pick(Tree element, Mapping mapping, boolean lacksPredicate) {
    List<Value> cells = new ArrayList<>(3);
    for (Field role : Field.CELLS) {
      Pointer pointer = mapping.cells().get(cells.size());
      cells.add(role == Field.PREDICATE && lacksPredicate ? UNNAMED : cell(element, role, pointer));
    }
    return new Found(new Value.Tuple(cells, 3), mapping);
  }

  private static Value cell(Tree element, Field role, Pointer pointer) {
    Value cell =
        !pointer.isSet() && element.value() instanceof Fields fields
            ? fields.find(role)
            : element.at(pointer.or(Pointer.of("/" + Field.CELLS.indexOf(role))));
    if (cell == null) {
      String place = pointer.isSet() ? " at " + Printable.quoted(pointer.text()) : "";
      throw new Fault("has no " + role + place + advice(element.value(), "fields." + role));
    }
    return cell;
  }

  private static @Nullable String text(Tree element, Pointer pointer, boolean strict) {
    Value value = element.nearest(pointer);
    if (value instanceof Value.Scalar scalar) {
      return scalar.text().isEmpty() ? null : scalar.text();
    }
    if (value != null && strict) {
      throw new Fault(
          "has " + value.kind() + " at " + Printable.quoted(pointer.text()) + ", expected text");
    }
    return null;
  }

  private Fault unmatched(Fields fields) {
    List<Field> missing = Field.CELLS.stream().filter(cell -> fields.find(cell) == null).toList();
    if (missing.size() < 3) {
      Field role = missing.get(0);
      return new Fault(
          "has no " + role + (fields.mentions(role) ? "" : advice(fields, "fields." + role)));
    }
    return new Fault(
        "has neither a subject, predicate and object nor a list of triples"
            + (given.triples().isSet() ? " at " + Printable.quoted(given.triples().text()) : "")
            + advice(fields, "fields.triples, fields.subject, fields.predicate and fields.object"));
  }

  private static String advice(Value value, String settings) {
    return value instanceof Fields fields && !fields.all().isEmpty()
        ? ": its fields are %s. Say where to look with %s, or with --field"
            .formatted(Fault.list(fields.all().keySet()), settings)
        : "";
  }
}
