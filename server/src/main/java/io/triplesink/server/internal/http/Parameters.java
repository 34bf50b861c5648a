package io.triplesink.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.text.Printable;
import java.util.List;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** The parameters of a query string or a form. Each refusal names the one at fault. */
public final class Parameters {
  private final Fields fields = new Fields(true);

  Parameters(String encoded) {
    for (String pair : encoded.split("&", -1)) {
      try {
        UrlEncoded.decodeTo(pair, fields::add, UTF_8);
      } catch (IllegalArgumentException e) {
        throw Refusal.badRequest(
            Printable.quoted(pair.split("=", 2)[0]) + " is not percent-encoded UTF-8");
      }
    }
  }

  public @Nullable String get(String name) {
    List<String> values = fields.getValuesOrEmpty(name);
    if (values.size() > 1) {
      throw Refusal.badRequest(name + " is given " + values.size() + " times: expected once");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  public List<String> all(String name) {
    return fields.getValuesOrEmpty(name);
  }

  public Iterable<String> names() {
    return fields.getNames();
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
}
