package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import io.triplesink.formats.internal.mapping.Field;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.Extras;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The fields of a triple that say neither what it is nor where it goes. */
final class OtherFields {
  /** A list of sources with their properties, as {@code query --claims} writes it. */
  private static final String CLAIMS = "claims";

  private static final Value NESTED = new Value.Other("a list or an object");

  private OtherFields() {}

  /** Reads as much of an unknown field as can be of use. */
  static Value read(String name, JsonParser parser) throws IOException {
    if (name.equalsIgnoreCase(Extras.PROPERTIES) || name.equals(CLAIMS)) {
      return Tree.read(parser).value();
    }
    if (!parser.currentToken().isStructStart()) {
      return Value.read(parser);
    }
    parser.skipChildren();
    return NESTED;
  }

  /** The scalars among them that are not in use, and the members of {@code properties}. */
  static Extras extras(Value triple, Predicate<String> used) {
    if (!(triple instanceof Fields fields) || fields.all().isEmpty()) {
      return Extras.NONE;
    }
    Extras extras = new Extras();
    fields
        .all()
        .forEach(
            (name, value) -> {
              if (name.equalsIgnoreCase(Extras.PROPERTIES) && value instanceof Fields members) {
                members.all().forEach((member, own) -> add(member, own, extras));
              } else if (name.equalsIgnoreCase(Extras.PROPERTIES)
                  && value instanceof Value.Scalar text
                  && text.text().startsWith("{")) {
                extras.addText(name, text.text());
              } else if ((value instanceof Value.Scalar || value.equals(Fields.CONFLICT))
                  && !Field.isReserved(name)
                  && !used.test(name)) {
                add(name, value, extras);
              }
            });
    return extras;
  }

  /** Tells of those that hold too much to be properties, and have no other meaning. */
  static void warnOfNested(Value triple, ChangeCollector changes) {
    if (triple instanceof Fields fields) {
      fields
          .all()
          .forEach(
              (name, value) -> {
                boolean nested =
                    value.equals(NESTED) || value instanceof Value.Tuple || value instanceof Fields;
                boolean read =
                    name.equals(CLAIMS)
                        ? !claims(triple).isEmpty()
                        : name.equalsIgnoreCase(Extras.PROPERTIES) && value instanceof Fields;
                if (nested
                    && !read
                    && (Field.named(name) == null || hasStrayMetadata(name, value))) {
                  changes.warnOfNested(name);
                }
              });
    }
  }

  private static boolean hasStrayMetadata(String name, Value value) {
    return Field.named(name) == Field.METADATA
        && value instanceof Fields members
        && members.other(EnumSet.allOf(Field.class)) != null;
  }

  /** The objects under {@code claims}, if each has a source. */
  static List<Fields> claims(Value triple) {
    return triple instanceof Fields fields
            && fields.all().get(CLAIMS) instanceof Value.Tuple list
            && list.first().stream()
                .allMatch(
                    each ->
                        each instanceof Fields claim
                            && claim.all().get("source") instanceof Value.Scalar)
        ? list.first().stream().map(Fields.class::cast).toList()
        : List.of();
  }

  private static void add(String name, Value value, Extras extras) {
    if (!value.equals(Value.NULL)) {
      extras.add(name, () -> plain(name, value));
    }
  }

  private static Object plain(String name, Value value) {
    if (value instanceof Value.Scalar scalar) {
      return scalar.isString()
          ? scalar.text()
          : scalar.token().isNumeric()
              ? Extras.number(scalar.text())
              : Boolean.valueOf(scalar.text());
    }
    if (value instanceof Value.Tuple list) {
      return list.first().stream()
          .map(each -> each.equals(Value.NULL) ? null : plain(name, each))
          .toList();
    }
    if (value instanceof Fields object) {
      Map<String, Object> members = new HashMap<>();
      object.all().entrySet().stream()
          .filter(each -> !each.getValue().equals(Value.NULL))
          .forEach(each -> members.put(each.getKey(), plain(name, each.getValue())));
      return members;
    }
    throw value.equals(Fields.CONFLICT)
        ? Extras.twice(name)
        : new Fault("has " + value.kind() + " in its property " + Printable.quoted(name));
  }
}
