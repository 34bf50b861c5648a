package io.triplesink.formats.internal.csv;

import io.triplesink.formats.internal.csv.Rows.Row;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.internal.mapping.Shape;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds columns by the names in a header, in any letter case. A missing one is {@link #NONE}. */
record Columns(Row header) {
  static final int NONE = -1;

  /** The first mapping whose cells are all here: the given one, or a known shape. */
  Optional<Mapping> fitting(Mapping given) {
    return fits(given) ? Optional.of(given) : shape(given).map(Shape::mapping);
  }

  /** The known shape by which the columns are read, if the given mapping leaves that to one. */
  Optional<Shape> shape(Mapping given) {
    if (given.namesCells() || fits(given)) {
      return Optional.empty();
    }
    List<String> names = header.cells().stream().map(Terms::trimmed).toList();
    return Shape.ofTriples(names).filter(shape -> fits(shape.mapping())).findFirst();
  }

  /** The columns of the subject, predicate and object, of which there must be some that fit. */
  List<Integer> cells(Mapping given) {
    return candidates(fitting(given).orElseThrow()).map(this::only).toList();
  }

  /** The column that a pointer names or, if it is not set, that has a field's usual name. */
  int find(Pointer pointer, Field usual) {
    return pointer.isSet() ? find(pointer) : find(usual);
  }

  int find(Field field) {
    return only(candidates(field));
  }

  int find(Pointer pointer) {
    return only(candidates(pointer));
  }

  /** Refuses a mapping that names a column which is not there. */
  void require(Pointer pointer) {
    if (pointer.isSet() && find(pointer) == NONE) {
      throw BadRecordException.at(
          header.line(),
          0,
          "there is no column %s among %s"
              .formatted(Printable.quoted(pointer.text()), Fault.list(header.cells())));
    }
  }

  private boolean fits(Mapping mapping) {
    return candidates(mapping).allMatch(columns -> columns.length > 0);
  }

  private Stream<int[]> candidates(Mapping mapping) {
    return IntStream.range(0, 3)
        .mapToObj(
            i ->
                mapping.cells().get(i).isSet()
                    ? candidates(mapping.cells().get(i))
                    : candidates(Field.CELLS.get(i)));
  }

  private int[] candidates(Field field) {
    return where(i -> Field.named(name(i)) == field);
  }

  private int[] candidates(Pointer pointer) {
    if (pointer.steps().size() != 1) {
      return new int[0];
    }
    String step = pointer.steps().get(0);
    int position = Pointer.position(step);
    return where(i -> position < 0 ? step.equalsIgnoreCase(name(i)) : i == position);
  }

  private int[] where(IntPredicate wanted) {
    return IntStream.range(0, header.cells().size()).filter(wanted).toArray();
  }

  private String name(int column) {
    return Terms.trimmed(header.cells().get(column));
  }

  private int only(int[] found) {
    if (found.length > 1) {
      throw BadRecordException.at(
          header.line(),
          0,
          "columns %d and %d are both named for one thing, %s: rename one, or give its number"
                  .formatted(
                      found[0] + 1, found[1] + 1, Printable.quoted(header.cells().get(found[0])))
              + " with fields.* or --field");
    }
    return found.length == 0 ? NONE : found[0];
  }
}
