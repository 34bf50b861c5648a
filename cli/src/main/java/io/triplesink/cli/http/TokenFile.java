package io.triplesink.cli.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.graph.model.View;
import io.triplesink.graph.settings.Parsers;
import io.triplesink.server.serve.Permit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tokens and what each opens. No message quotes the file: any word may be secret. */
final class TokenFile {
  /** A keyspace, or a part of a scope, whose value may be in double quotes as in JSON. */
  private static final Pattern WORD =
      Pattern.compile(
          "\\G[\\s,]*+(?:(source|sourcePrefix)=(\"(?:[^\"\\\\]++|\\\\.)*+\"(?=\\s|$)|\\S*+)|([^\\s,]++))");

  private TokenFile() {}

  static Map<String, Permit> read(Path file) {
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (IOException e) {
      throw Failure.reading(file, e);
    }
    Map<String, Permit> tokens = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = StringUtils.stripStart(lines.get(i), "\uFEFF").strip();
      if (!line.isEmpty() && !line.startsWith("#")) {
        String[] fields = line.split("\\s+", 2);
        String place = file + " line " + (i + 1);
        if (fields.length < 2 || !fields[0].matches("\\p{Graph}+")) {
          throw new IllegalArgumentException(
              place + ": expected a token of printable ASCII, a space, and its keyspaces");
        }
        if (tokens.put(fields[0], permit(fields[1], place)) != null) {
          throw new IllegalArgumentException(
              place + ": an earlier line has this token. Put all its keyspaces on one line");
        }
      }
    }
    // With no token at all, the server would be open to every local program.
    if (tokens.isEmpty()) {
      throw new IllegalArgumentException(
          file + " has no token: add a line with a token and the keyspaces that it opens");
    }
    return tokens;
  }

  private static Permit permit(String text, String place) {
    Set<String> keyspaces = new HashSet<>();
    List<String> names = new ArrayList<>();
    List<String> prefixes = new ArrayList<>();
    boolean writes = false;
    for (MatchResult word : WORD.matcher(text).results().toList()) {
      if ("write".equals(word.group(3)) && !keyspaces.isEmpty() && !word.group().contains(",")) {
        writes = true;
      } else if (word.group(1) != null) {
        (word.group(1).equals("source") ? names : prefixes).add(value(word.group(2), place));
      } else if (!writes && names.isEmpty() && prefixes.isEmpty() && !word.group(3).contains("=")) {
        keyspaces.add(keyspace(word.group(3), place));
      } else {
        // The rest of a name with a space in it must not open a keyspace.
        throw new IllegalArgumentException(
            place
                + ": after the keyspaces, expected only source=NAME and sourcePrefix=PREFIX, or write. Put a name that has a space in double quotes");
      }
    }
    if (keyspaces.isEmpty()) {
      throw new IllegalArgumentException(place + ": expected a keyspace after the token");
    }
    return new Permit(
        keyspaces,
        names.isEmpty() && prefixes.isEmpty() ? View.ALL : View.ofSources(names, prefixes),
        writes);
  }

  private static String value(String written, String place) {
    if (!written.startsWith("\"")) {
      if (written.contains(",")) {
        throw new IllegalArgumentException(
            place
                + ": a source has a comma. Repeat source= for each, or put a name that has one in double quotes");
      }
      return written;
    }
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readValue(written, String.class);
    } catch (JsonProcessingException quotesTheFile) {
      throw new IllegalArgumentException(
          place + ": a name in double quotes must be written as in JSON");
    }
  }

  private static String keyspace(String name, String place) {
    try {
      return Parsers.keyspace(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": a keyspace is not valid: " + e.getMessage(), e);
    }
  }
}
