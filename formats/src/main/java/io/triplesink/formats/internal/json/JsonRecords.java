package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.triplesink.formats.internal.mapping.Mapping;
import io.triplesink.formats.internal.record.ChangeCollector;
import io.triplesink.formats.internal.record.Envelope;
import io.triplesink.formats.internal.record.Fault;
import io.triplesink.formats.internal.record.Written;
import io.triplesink.formats.internal.term.Terms;
import io.triplesink.formats.record.BadRecordException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the triples in a JSON record. With the usual names it holds the JSON of one triple at a
 * time. Any other record is read again, whole, for {@link MappedRecords}.
 */
public final class JsonRecords {
  private static final Value BATCH = new Value.Tuple(List.of(), 0);

  private final JsonTerms terms;
  private final Mapping mapping;
  private final boolean mapped;
  private final boolean entities;

  public JsonRecords(Terms terms, Mapping mapping, boolean tenants, boolean entities) {
    this.entities = entities;
    this.terms = new JsonTerms(terms, tenants);
    this.mapping = mapping;
    this.mapped = entities || !mapping.equals(Mapping.USUAL);
  }

  /** A triple that waits for its envelope, whose fields may come after it. */
  private sealed interface Item {}

  private record Good(Written written, Envelope envelope) implements Item {}

  private record Bad(String fault) implements Item {}

  /** An object that the usual names do not explain. */
  private static final class Unusual extends RuntimeException {
    Unusual() {
      super(null, null, false, false);
    }
  }

  /** Reads JSON text, or a tree of maps and lists. */
  public void read(Object value, ChangeCollector changes) {
    if (mapped || !readUsual(value, changes)) {
      MappedRecords records = new MappedRecords(mapping, terms, changes, entities, false);
      changes.whole(() -> documents(value, changes, parser -> records.read(Tree.read(parser))));
    }
  }

  private boolean readUsual(Object value, ChangeCollector changes) {
    try {
      changes.whole(() -> documents(value, changes, parser -> element(parser, changes)));
      return true;
    } catch (Unusual e) {
      changes.clear();
      return false;
    }
  }

  /** {@code element} reads a triple or a batch, and gives its fault if it is bad as a whole. */
  private static void documents(
      Object value, ChangeCollector changes, Json.Reading<Optional<String>> element) {
    Json.read(
        value,
        parser -> {
          if (parser.nextToken() == null) {
            throw new BadRecordException("the record is empty");
          }
          for (boolean first = true, more = true; more; first = false) {
            Optional<String> fault = Optional.empty();
            if (parser.isExpectedStartArrayToken()) {
              changes.mayBeCut();
              while (parser.nextToken() != JsonToken.END_ARRAY) {
                element.from(parser).ifPresent(changes::reject);
              }
            } else {
              fault = element.from(parser);
            }
            more = parser.nextToken() != null;
            if (first && !more && fault.isPresent()) {
              throw new BadRecordException("the record " + fault.get());
            }
            fault.ifPresent(changes::reject);
          }
          return changes;
        });
  }

  private Optional<String> element(JsonParser parser, ChangeCollector changes) throws IOException {
    List<Item> batch = new ArrayList<>();
    Value value =
        parser.isExpectedStartObjectToken()
            ? Fields.readTriple(parser, triples -> batch(triples, batch, changes))
            : Value.read(parser);
    return Fault.of(
        () -> {
          if (value instanceof Fields fields && fields.isBatch()) {
            Envelope outer = terms.envelope(fields);
            changes.batch(outer, () -> addAll(batch, outer, changes));
          } else {
            changes.add(triple(value, changes), terms.envelope(value));
          }
        });
  }

  private Value batch(JsonParser parser, List<Item> batch, ChangeCollector changes)
      throws IOException {
    if (!parser.isExpectedStartArrayToken()) {
      return Value.read(parser);
    }
    for (int claims = 0; parser.nextToken() != JsonToken.END_ARRAY; ) {
      Value value =
          parser.isExpectedStartObjectToken()
              ? Fields.readTriple(parser, Value::read)
              : Value.read(parser);
      Fault.of(() -> batch.add(new Good(triple(value, changes), terms.envelope(value))))
          .ifPresent(fault -> batch.add(new Bad(fault)));
      claims +=
          batch.get(batch.size() - 1) instanceof Good good
              ? Math.max(1, good.envelope().graphs().size())
              : 1;
      ChangeCollector.checkCount(claims);
    }
    return BATCH;
  }

  private Written triple(Value value, ChangeCollector changes) {
    if (value instanceof Fields fields
        && (!fields.isTriple() || !OtherFields.claims(fields).isEmpty())) {
      throw new Unusual();
    }
    OtherFields.warnOfNested(value, changes);
    return terms.triple(value).with(OtherFields.extras(value, name -> false));
  }

  private static void addAll(List<Item> batch, Envelope outer, ChangeCollector changes) {
    for (Item item : batch) {
      if (item instanceof Good good) {
        changes.add(good.written(), good.envelope().within(outer));
      } else if (item instanceof Bad bad) {
        changes.reject(bad.fault());
      }
    }
  }
}
