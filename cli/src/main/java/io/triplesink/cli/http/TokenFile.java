package io.triplesink.cli.http;

import static java.util.stream.Collectors.toSet;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.graph.settings.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tokens and the keyspaces that each opens. No message quotes the file: any word may be secret. */
final class TokenFile {
  private TokenFile() {}

  static Map<String, Set<String>> read(Path file) {
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (IOException e) {
      throw Failure.reading(file, e);
    }
    Map<String, Set<String>> tokens = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (!line.isEmpty() && !line.startsWith("#")) {
        String[] fields = line.split("\\s+", 2);
        String place = file + " line " + (i + 1);
        if (fields.length < 2 || !fields[0].matches("\\p{Graph}+")) {
          throw new IllegalArgumentException(
              place + ": expected a token of printable ASCII, a space, and its keyspaces");
        }
        if (tokens.put(fields[0], keyspaces(fields[1], place)) != null) {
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

  private static Set<String> keyspaces(String text, String place) {
    try {
      return Stream.of(text.split("[\\s,]+")).map(Parsers::keyspace).collect(toSet());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": a keyspace is not valid: " + e.getMessage(), e);
    }
  }
}
