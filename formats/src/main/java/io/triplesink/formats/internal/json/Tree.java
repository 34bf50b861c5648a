package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Pointer;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value in a record that was read whole, with the way back to what surrounds it. */
record Tree(Value value, @Nullable Tree around) {
  /** Reads all of the value that starts at the current token. */
  static Tree read(JsonParser parser) throws IOException {
    return new Tree(new Whole().from(parser), null);
  }

  /** The value that a pointer leads to, unless it is missing or null. */
  @Nullable Value at(Pointer pointer) {
    Value found = pointer.isSet() ? value : null;
    for (String step : pointer.steps()) {
      found = child(found, step);
    }
    return found;
  }

  /** The same, from this value or else from the nearest one around it. */
  @Nullable Value nearest(Pointer pointer) {
    Value found = at(pointer);
    return found != null || around == null ? found : around.nearest(pointer);
  }

  /** The elements of the lists that a pointer leads to, or null if there is no such list. */
  @Nullable List<Tree> elements(Pointer pointer) {
    List<Tree> elements = new ArrayList<>();
    return pointer.isSet() && gather(value, pointer.steps(), elements) ? elements : null;
  }

  private boolean gather(@Nullable Value from, List<String> steps, List<Tree> elements) {
    if (from == null) {
      return false;
    }
    if (steps.isEmpty()) {
      (from instanceof Value.Tuple list ? list.first() : List.of(from))
          .forEach(element -> elements.add(new Tree(element, this)));
      return true;
    }
    List<String> rest = steps.subList(1, steps.size());
    if (!steps.get(0).equals(Pointer.EACH)) {
      return gather(child(from, steps.get(0)), rest, elements);
    }
    Collection<Value> children = children(from);
    if (children == null) {
      return false;
    }
    boolean found = children.isEmpty();
    for (Value child : children) {
      Tree each = new Tree(child, this);
      found |= rest.isEmpty() ? elements.add(each) : each.gather(child, rest, elements);
    }
    return found;
  }

  private static @Nullable Collection<Value> children(Value parent) {
    if (parent instanceof Fields fields) {
      return fields.all().values();
    }
    return parent instanceof Value.Tuple list ? list.first() : null;
  }

  private static @Nullable Value child(@Nullable Value parent, String step) {
    Value child = null;
    if (parent instanceof Fields fields) {
      child = fields.named(step);
    } else if (parent instanceof Value.Tuple list) {
      int position = Pointer.position(step);
      child = position >= 0 && position < list.size() ? list.first().get(position) : null;
    }
    return Value.NULL.equals(child) ? null : child;
  }

  private static final class Whole implements Json.Reading<Value> {
    private int values;

    @Override
    public Value from(JsonParser parser) throws IOException {
      if (++values > Limits.MAPPED_VALUES) {
        throw new BadRecordException(
            "the record is over the limit of " + Limits.MAPPED_VALUES + " JSON values: split it");
      }
      if (parser.isExpectedStartObjectToken()) {
        return Fields.readAll(parser, this);
      }
      if (!parser.isExpectedStartArrayToken()) {
        return Value.read(parser);
      }
      List<Value> elements = new ArrayList<>(3);
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(from(parser));
      }
      return new Value.Tuple(elements, elements.size());
    }
  }
}
