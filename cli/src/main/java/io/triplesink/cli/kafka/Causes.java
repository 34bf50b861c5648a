package io.triplesink.cli.kafka;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts dead letters by cause. Causes that differ only in numbers and quotations are one. */
final class Causes {
  private static final Pattern DETAIL = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|'[^']*'|\\d+");

  /** The letters of one cause: what they share of it, and where the first is from. */
  private static final class Group {
    private final String place;
    private final String first;
    private final List<String> details;
    private String more;
    private long letters;

    Group(String place, String first, String more) {
      this.place = place;
      this.first = first;
      this.details = new ArrayList<>(detailsOf(first));
      this.more = more;
    }

    void add(String problem, String others) {
      List<String> own = detailsOf(problem);
      for (int i = 0; i < own.size(); i++) {
        if (!own.get(i).equals(details.get(i))) {
          details.set(i, Character.isDigit(own.get(i).charAt(0)) ? "N" : "\"...\"");
        }
      }
      more = more.equals(others) ? more : "";
      letters++;
    }

    String line() {
      Iterator<String> shared = details.iterator();
      String cause =
          DETAIL.matcher(first).replaceAll(any -> Matcher.quoteReplacement(shared.next()));
      return String.format(
          Locale.ROOT,
          "%,7d  %s%s%s",
          letters,
          cause,
          more,
          place.isEmpty() ? "" : " (first at " + place + ")");
    }

    private static List<String> detailsOf(String problem) {
      return DETAIL.matcher(problem).results().map(MatchResult::group).toList();
    }
  }

  /** By the words between the details of a letter's first problem. */
  private final Map<List<String>, Group> groups = new LinkedHashMap<>();

  void add(DeadLetter letter) {
    String first = letter.cause().split("; ", 2)[0];
    String more = letter.cause().substring(first.length());
    groups
        .computeIfAbsent(
            List.of(DETAIL.split(first, -1)), words -> new Group(letter.place(), first, more))
        .add(first, more);
  }

  /** The commonest first. */
  Stream<String> lines() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong(group -> -group.letters))
        .map(Group::line);
  }
}
