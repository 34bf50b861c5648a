package io.triplesink.formats.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.formats.record.FormatSettings;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** The parameters of a {@code Content-Type}, in which a record says how it is to be read. */
public final class ContentType {
  /** The parameter whose value keeps a record's blank nodes apart from those of other scopes. */
  public static final String SCOPE = "blank.scope";

  private ContentType() {}

  /** The text to put after a type. Values are encoded as in a URL's query. */
  public static String suffix(Map<String, String> parameters) {
    StringBuilder text = new StringBuilder();
    new TreeMap<>(parameters)
        .forEach((name, value) -> text.append("; " + name + "=" + URLEncoder.encode(value, UTF_8)));
    return text.toString();
  }

  /** The parameters that are TripleSink's. */
  public static Map<String, String> parameters(String header) {
    Map<String, String> parameters = new HashMap<>();
    for (String part : StringUtils.split(header, ';')) {
      String name = StringUtils.substringBefore(part, '=').strip();
      if (name.startsWith("fields.")
          || name.startsWith("cells.")
          || name.equals(FormatSettings.ENTITIES.name())
          || name.equals(SCOPE)) {
        String value = StringUtils.unwrap(StringUtils.substringAfter(part, '=').strip(), '"');
        parameters.put(name, URLDecoder.decode(value, UTF_8));
      }
    }
    return parameters;
  }
}
