package io.triplesink.formats.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives JSON text and trees of maps and lists the same tokens, limits and messages. */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.DEPTH)
                  .maxNumberLength(Limits.RECORD_BYTES)
                  .build())
          .build();

  /** Beyond this scale a decimal keeps its exponent, rather than growing by as many zeros. */
  private static final int PLAIN_SCALE = 1_000;

  private Json() {}

  /** Something made of tokens. */
  interface Reading<T> {
    T from(JsonParser parser) throws IOException;
  }

  static <T> T read(Object value, Reading<T> reading) {
    try (JsonParser parser = parser(value)) {
      try {
        return reading.from(parser);
      } catch (JsonProcessingException e) {
        JsonLocation at = e.getLocation() != null ? e.getLocation() : parser.currentLocation();
        throw BadRecordException.at(at.getLineNr(), at.getColumnNr(), complaint(e, parser));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text of a value that must be one document, within the limits, with no field repeated. */
  public static String document(Object value) {
    return read(value, Json::copy);
  }

  private static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      out.enable(JsonGenerator.Feature.STRICT_DUPLICATE_DETECTION);
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isNumeric()) {
          out.writeNumber(parser.getText());
        } else {
          out.copyCurrentEvent(parser);
        }
        if (out.getOutputContext().inRoot() && parser.nextToken() != null) {
          throw new BadRecordException("there is more after the first JSON document");
        }
      }
    }
    return text.toString();
  }

  private static String complaint(JsonProcessingException e, JsonParser parser) {
    if (parser.getParsingContext().getNestingDepth() > Limits.DEPTH) {
      return Limits.TOO_DEEP;
    }
    if (e instanceof JsonEOFException) {
      return "malformed JSON: it ends too soon";
    }
    // The rest of Jackson's message is about its own settings.
    return "malformed JSON: "
        + e.getOriginalMessage().split(" \\(for \\w+ starting| \\(not recognized|: enable ", 2)[0];
  }

  private static JsonParser parser(Object value) throws IOException {
    if (value instanceof String text) {
      return FACTORY.createParser(text);
    }
    TokenBuffer tokens = new TokenBuffer(null, false);
    write(value, tokens, 0);
    return tokens.asParser();
  }

  private static void write(@Nullable Object value, TokenBuffer out, int depth) throws IOException {
    if (depth == Limits.DEPTH && (value instanceof Map || value instanceof List)) {
      throw new BadRecordException(Limits.TOO_DEEP);
    }
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof BigDecimal decimal && Math.abs(decimal.scale()) < PLAIN_SCALE) {
      out.writeNumber(decimal.toPlainString());
    } else if (value instanceof Number number) {
      out.writeNumber(number.toString());
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        out.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), out, depth + 1);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(element, out, depth + 1);
      }
      out.writeEndArray();
    } else {
      out.writeEmbeddedObject(value);
    }
  }
}
