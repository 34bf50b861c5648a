package io.triplesink.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a query string, a form or a JSON object. Each refusal names the one at fault.
 */
public final class Parameters {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private final Map<String, List<String>> encoded = new LinkedHashMap<>();
  private final JsonNode body;

  /** {@code json} is empty if the request has none. */
  Parameters(String pairs, String json) {
    for (String pair : pairs.split("&", -1)) {
      try {
        UrlEncoded.decodeTo(
            pair,
            (name, value) -> encoded.computeIfAbsent(name, first -> new ArrayList<>()).add(value),
            UTF_8);
      } catch (IllegalArgumentException e) {
        throw Refusal.badRequest(
            Printable.quoted(pair.split("=", 2)[0]) + " is not percent-encoded UTF-8");
      }
    }
    this.body = json.isEmpty() ? MissingNode.getInstance() : object(json);
  }

  public @Nullable String get(String name) {
    List<String> values = all(name);
    if (values.size() > 1) {
      throw Refusal.badRequest(name + " is given " + values.size() + " times: expected once");
    }
    if (body.path(name).isArray() && values.isEmpty()) {
      throw Refusal.badRequest(name + " is an empty list: expected one value");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** In JSON, a parameter that is repeated is a list. */
  public List<String> all(String name) {
    List<String> values = new ArrayList<>(encoded.getOrDefault(name, List.of()));
    JsonNode given = body.path(name);
    for (JsonNode value :
        given.isArray() ? given : body.hasNonNull(name) ? List.of(given) : List.<JsonNode>of()) {
      if (!value.isValueNode() || value.isNull()) {
        throw Refusal.badRequest(name + " must be text, a number or a boolean, or a list of those");
      }
      values.add(value.asText());
    }
    return values;
  }

  /** Whether it is there at all, even as an empty list or a null. */
  public boolean has(String name) {
    return encoded.containsKey(name) || body.has(name);
  }

  public List<String> names() {
    List<String> names = new ArrayList<>(encoded.keySet());
    body.fieldNames().forEachRemaining(names::add);
    return names;
  }

  /** Those of the query string or the form. */
  public Set<String> namesOutsideJson() {
    return encoded.keySet();
  }

  /** The JSON object, which is a missing node if there is none. */
  public JsonNode json() {
    return body;
  }

  /** Whether a parameter is true. It is false if it is left out. */
  public boolean flag(String name) {
    return flag(name, get(name));
  }

  /** The same for a text from anywhere. */
  public static boolean flag(String name, @Nullable String text) {
    if (text != null && !text.equals("true") && !text.equals("false")) {
      throw Refusal.badRequest(name + " is " + Printable.quoted(text) + ": expected true or false");
    }
    return "true".equals(text);
  }

  private static JsonNode object(String json) {
    try {
      JsonNode tree = JSON.readTree(json);
      if (!tree.isObject()) {
        throw Refusal.badRequest("the body is not a JSON object");
      }
      return tree;
    } catch (JsonProcessingException e) {
      throw Refusal.badRequest("the body is not JSON: " + e.getOriginalMessage());
    }
  }
}
