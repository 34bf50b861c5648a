package io.triplesink.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.settings.Parsers;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.Request;

/**
 * A whole request.
 *
 * @param address as the client wrote it, without the query string
 * @param keyspace the name in the path, or empty if it has none
 * @param collection the decoded name, or empty if the path has none
 * @param query the query string, still encoded
 * @param typeHeader the body's media type with its parameters, or empty
 * @param arrived by {@link System#nanoTime}
 */
public record Call(
    String method,
    String address,
    Grant grant,
    String keyspace,
    String collection,
    String query,
    String typeHeader,
    String accept,
    String body,
    long arrived) {

  public static final String IN_KEYSPACE = "/keyspaces/{keyspace}";

  /** A URL may hold 64 KiB of cells, percent-encoded. */
  static final int MOST_HEADER_BYTES = 256 << 10;

  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String JSON = "application/json";
  private static final Pattern QUERY = Pattern.compile("(^|&)query=");
  private static final Pattern NAMES =
      Pattern.compile("(?s)(?:/keyspaces/([^/]+)(?=/))?(?:/collections/([^/]+)(?=/))?(.*)");

  /** The path as routes spell it. It is not decoded first, as a name may hold slashes and dots. */
  static String path(Request request) {
    MatchResult names = names(request);
    return (names.group(1) == null ? "" : IN_KEYSPACE)
        + (names.group(2) == null ? "" : "/collections/{collection}")
        + names.group(3);
  }

  private static MatchResult names(Request request) {
    return NAMES.matcher(request.getHttpURI().getPath()).results().findFirst().orElseThrow();
  }

  static Call of(Request request, Grant grant, byte[] body) {
    MatchResult names = names(request);
    String type = requireNonNullElse(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
    return new Call(
        request.getMethod(),
        HttpURI.build(request.getHttpURI()).query(null).asString(),
        grant,
        names.group(1) == null ? "" : keyspace(names.group(1)),
        names.group(2) == null ? "" : decode(names.group(2)),
        requireNonNullElse(request.getHttpURI().getQuery(), ""),
        type,
        String.join(",", request.getHeaders().getValuesList(HttpHeader.ACCEPT)),
        text(body),
        System.nanoTime());
  }

  /** The body's media type without its parameters, or empty. */
  public String contentType() {
    return typeHeader.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }

  /** Those of the query string alone, where the body is data. */
  public Parameters queryParameters() {
    return new Parameters(query, "");
  }

  /** Those of the query string, and of the body unless that is SPARQL. */
  public Parameters parameters() {
    // rdflib appends "?query=" even to an address that has parameters.
    boolean appended = address.endsWith("/sparql") && !QUERY.matcher(query).find();
    String own = appended ? query.replaceFirst("\\?query=", "&query=") : query;
    String contentType = contentType();
    if (body.isEmpty() || contentType.startsWith("application/sparql-")) {
      return new Parameters(own, "");
    }
    // Unless it is told otherwise, curl calls any body a form.
    if (contentType.equals(JSON) || body.stripLeading().startsWith("{")) {
      return new Parameters(own, body);
    }
    if (!contentType.equals(FORM)) {
      throw new Refusal(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
          "Content-Type must be %s, %s or, for a query, application/sparql-query"
              .formatted(JSON, FORM));
    }
    return new Parameters(own + "&" + body, "");
  }

  /**
   * The call that this one's client would make of a collection with some JSON. It keeps the query
   * string.
   */
  public Call about(String other, String json, String type) {
    return new Call(
        "POST",
        address,
        grant,
        keyspace,
        other.isEmpty() ? "" : checked(other),
        query,
        JSON,
        type,
        json,
        arrived);
  }

  /** How long ago the request had arrived whole. */
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - arrived);
  }

  private static String keyspace(String segment) {
    try {
      return Parsers.keyspace(segment);
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("keyspace is not a valid name: " + e.getMessage());
    }
  }

  private static String decode(String segment) {
    try {
      // In a path, a plus sign is itself.
      return checked(URLDecoder.decode(segment.replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("collection is not a valid name: " + e.getMessage());
    }
  }

  private static String checked(String name) {
    try {
      Keys.check(name);
      return name;
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("collection is not a valid name: " + e.getMessage());
    }
  }

  private static String text(byte[] body) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
    } catch (CharacterCodingException e) {
      throw Refusal.badRequest("the body is not UTF-8");
    }
  }
}
