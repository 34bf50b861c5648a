package io.triplesink.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Who may read and write: whoever has a token or, if there are none, programs on this machine. */
final class Access {
  private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");

  private final InetSocketAddress address;
  private final Map<String, Grant> tokens;
  private final boolean writes;

  /** Refuses to leave the graph open to other machines. */
  Access(InetSocketAddress address, Map<String, Grant> tokens, boolean writes) {
    this.writes = writes;
    String host = address.getHostString();
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("cannot listen on " + host + ": the host is unknown");
    }
    if (tokens.isEmpty() && !address.getAddress().isLoopbackAddress()) {
      throw new IllegalArgumentException(
          host + " is not a loopback address, so it needs a bearer token: set TRIPLESINK_TOKEN");
    }
    if (!tokens.keySet().stream().allMatch(TOKEN.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "the bearer token must be one or more printable ASCII characters, with no spaces");
    }
    this.address = address;
    this.tokens = Map.copyOf(tokens);
  }

  /** What a request may do. An open route needs no token, and is granted nothing. */
  Grant check(Request request, boolean open) {
    Grant grant = borne(request, open);
    if (!writes) {
      return grant.withoutWrites("this server only reads: start it with --writes");
    }
    return isForeign(request.getHeaders())
        ? grant.withoutWrites("a page from another origin may not write")
        : grant;
  }

  /**
   * A browser says where a request comes from, and a page cannot change that. A proxy can change
   * the Host.
   */
  private static boolean isForeign(HttpFields headers) {
    String site = headers.get("Sec-Fetch-Site");
    String origin = headers.get(HttpHeader.ORIGIN);
    return site != null
        ? !site.equals("same-origin")
        : origin != null
            && !origin
                .replaceFirst("^https?://", "")
                .equalsIgnoreCase(headers.get(HttpHeader.HOST));
  }

  private Grant borne(Request request, boolean open) {
    if (tokens.isEmpty()) {
      checkHost(Request.getServerName(request));
      return Grant.ALL;
    }
    if (open) {
      return Grant.NONE;
    }
    byte[] borne = token(request.getHeaders().get(HttpHeader.AUTHORIZATION)).getBytes(UTF_8);
    return tokens.entrySet().stream()
        .filter(token -> MessageDigest.isEqual(borne, token.getKey().getBytes(UTF_8)))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(
            () -> new Refusal(HttpStatus.UNAUTHORIZED_401, "the bearer token is missing or wrong"));
  }

  /** A web page can point its own name at loopback, but then sends that name as the Host. */
  private void checkHost(String host) {
    if (!LOOPBACK.matcher(host).matches() && !host.equalsIgnoreCase(address.getHostString())) {
      throw new Refusal(
          HttpStatus.FORBIDDEN_403, "the Host header must name this machine: use localhost");
    }
  }

  /** Many SPARQL clients have only a user and a password, so the password may be the token. */
  private static String token(@Nullable String header) {
    String[] words = header == null ? new String[0] : header.strip().split(" +", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("Basic")) {
      try {
        String login = new String(Base64.getDecoder().decode(words[1]), UTF_8);
        return login.substring(login.indexOf(':') + 1);
      } catch (IllegalArgumentException notBase64) {
        return "";
      }
    }
    return words.length == 2 && words[0].equalsIgnoreCase("Bearer") ? words[1] : "";
  }
}
