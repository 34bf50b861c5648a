package io.triplesink.server.internal.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.triplesink.server.internal.http.Refusal;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Replies as short lines for a model. Stored text is always in quotes, so none can pass for a line.
 */
final class Lines {
  private static final int MOST_CHARACTERS = 12_000;
  private static final int LONGEST_TEXT = 300;
  private static final int MOST_SOURCES = 5;
  private static final int MOST_COLUMNS = 20;

  private static final String NOTHING = "Nothing was found.";
  private static final String NO_ENTITY =
      "The question names no entity of this collection. Find one with search, and give it in seeds.";

  private Lines() {}

  static boolean saysNothing(String text) {
    return text.equals(NOTHING) || text.equals(NO_ENTITY);
  }

  /** As many as fit, and then how many did not. */
  static String fitted(Stream<String> lines) {
    StringJoiner text = new StringJoiner("\n").setEmptyValue(NOTHING);
    int left = 0;
    for (Iterator<String> rest = lines.iterator(); rest.hasNext(); ) {
      String line = rest.next();
      if (left > 0 || text.length() + line.length() > MOST_CHARACTERS) {
        left++;
      } else {
        text.add(line);
      }
    }
    return (left == 0 ? text : text.add(left + " more lines are left out: ask for less."))
        .toString();
  }

  static Stream<String> collections(JsonNode reply) {
    return reply.path("collections").valueStream().map(each -> quoted(each.path("name")));
  }

  static Stream<String> figures(JsonNode reply) {
    String totals =
        "%s facts from %s sources. The commonest predicates:"
            .formatted(count(reply.path("triples")), count(reply.path("sources")));
    return Stream.concat(
        Stream.of(totals),
        reply
            .path("predicates")
            .valueStream()
            .map(each -> quoted(each.path("predicate")) + " " + count(each)));
  }

  static Stream<String> matches(JsonNode reply) {
    return reply
        .path("matches")
        .valueStream()
        .map(
            each ->
                quoted(each.path("cell"))
                    + (each.path("cell").equals(each.path("label"))
                        ? ""
                        : " (" + quoted(each.path("label")) + ")")
                    + (each.path("predicate").asBoolean() ? ", a predicate" : ""));
  }

  static Stream<String> retrieved(JsonNode reply) {
    if (reply.path("entities").isEmpty()) {
      return Stream.of(NO_ENTITY);
    }
    String start =
        "Started from: "
            + listed(reply.path("entities").valueStream().map(each -> each.path("cell")).toList());
    return Stream.concat(Stream.of(start), facts(reply));
  }

  static Stream<String> around(JsonNode reply) {
    return Stream.concat(
        facts(reply),
        Stream.of("There are more facts than these.")
            .filter(any -> reply.path("truncated").asBoolean()));
  }

  static Stream<String> results(JsonNode reply) {
    if (reply.has("boolean")) {
      return Stream.of(reply.path("boolean").asText());
    }
    List<String> columns = reply.path("columns").valueStream().map(JsonNode::asText).toList();
    if (columns.size() > MOST_COLUMNS) {
      throw Refusal.overLimit("the result has over " + MOST_COLUMNS + " columns: select fewer");
    }
    Stream<String> rows =
        reply
            .path("rows")
            .valueStream()
            .map(
                row ->
                    columns.stream()
                        .map(name -> row.has(name) ? quoted(row.path(name)) : "-")
                        .collect(joining(" ")));
    return reply.path("rows").isEmpty()
        ? Stream.empty()
        : Stream.concat(Stream.of("?" + String.join(" ?", columns)), rows);
  }

  private static Stream<String> facts(JsonNode reply) {
    return reply
        .path("triples")
        .valueStream()
        .map(
            triple -> {
              String cells =
                  Stream.of("s", "p", "o")
                      .map(triple::path)
                      .map(cell -> labelled(cell, reply.path("labels")))
                      .collect(joining(" "));
              return triple.path("sources").isEmpty()
                  ? cells
                  : cells + " [" + listed(triple.path("sources").valueStream().toList()) + "]";
            });
  }

  private static String labelled(JsonNode cell, JsonNode labels) {
    return quoted(cell)
        + (labels.has(cell.asText()) ? " (" + quoted(labels.path(cell.asText())) + ")" : "");
  }

  private static String listed(List<JsonNode> texts) {
    return texts.stream().limit(MOST_SOURCES).map(Lines::quoted).collect(joining(", "))
        + (texts.size() > MOST_SOURCES ? " and more" : "");
  }

  private static String count(JsonNode figure) {
    return (figure.path("estimate").asBoolean() ? "about " : "") + figure.path("value").asLong();
  }

  private static String quoted(JsonNode text) {
    String whole = text.asText();
    boolean cut = whole.codePointCount(0, whole.length()) > LONGEST_TEXT;
    return TextNode.valueOf(
            cut ? whole.substring(0, whole.offsetByCodePoints(0, LONGEST_TEXT)) + "…" : whole)
        .toString();
  }
}
