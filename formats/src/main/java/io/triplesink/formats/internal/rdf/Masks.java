package io.triplesink.formats.internal.rdf;

import io.triplesink.graph.text.Term;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides characters from the JSON-LD library while it resolves relative IRIs. It would decode {@code
 * %2F}, drop a last {@code ]}, and take a reference that {@link java.net.URI} refuses for the base
 * itself. Every string is masked alike, since only the library can tell which are IRIs.
 */
final class Masks {
  private static final char MARK = '\uE000';
  private static final Pattern MASKED = Pattern.compile(MARK + "([0-9a-f]{4})");

  private Masks() {}

  static String mask(String text) {
    StringBuilder out = new StringBuilder(text.length());
    int firstHash = text.indexOf('#');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == MARK
          || Character.isISOControl(c)
          || Character.isSpaceChar(c)
          || "%[]<>\"{}|^`\\".indexOf(c) >= 0
          || (c == '#' && i > firstHash)
          || (c == ':' && i == text.length() - 1 && i > 1 && !Term.Iri.hasScheme(text))) {
        out.append(MARK).append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  static String unmask(String text) {
    return MASKED
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    String.valueOf((char) HexFormat.fromHexDigits(found.group(1)))));
  }
}
