package io.triplesink.server.internal.keyspace;

import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import java.util.List;
import java.util.Locale;

/** The parameters by which any read narrows its view. */
public final class ViewParameters {
  private static final String SOURCE = "source";
  private static final String PREFIX = "sourcePrefix";
  private static final String WHERE = "where";
  private static final String RAW = "raw";
  private static final int MOST_SOURCES = 10_000;
  private static final int MOST_TESTS = 100;

  public static final List<String> NAMES = List.of(SOURCE, PREFIX, WHERE, RAW);

  private ViewParameters() {}

  /** The view that they ask for. One that the keyspace could never fill is refused. */
  static View read(Parameters given, ChangeWriter keyspace) {
    View view = View.ALL;
    if (given.has(SOURCE) || given.has(PREFIX)) {
      view = View.ofSources(all(given, SOURCE, MOST_SOURCES), all(given, PREFIX, MOST_SOURCES));
      if (!Futures.await(keyspace.holdsSources())) {
        throw Refusal.noSources(given.has(SOURCE) ? SOURCE : PREFIX);
      }
    }
    for (String test : all(given, WHERE, MOST_TESTS)) {
      try {
        view = view.where(test);
      } catch (IllegalArgumentException e) {
        throw Refusal.badRequest(WHERE + " is " + Printable.quoted(test) + ": " + e.getMessage());
      }
    }
    if (view.hasTests() && !Futures.await(keyspace.holdsProperties())) {
      throw Refusal.badRequest(
          WHERE
              + " tests a property, but this keyspace's layout keeps none: leave it out, or run: triplesink migrate run --to sharded");
    }
    return given.flag(RAW) ? view.and(View.RAW) : view;
  }

  /** For a route that ignores unknown names. A misspelt scope would show all without a word. */
  public static void refuseNearMisses(Parameters given) {
    for (String name : given.names()) {
      String lower = name.toLowerCase(Locale.ROOT);
      if ((lower.startsWith(SOURCE) || lower.startsWith(WHERE)) && !NAMES.contains(name)) {
        throw Refusal.badRequest(Printable.quoted(name) + " is unknown: expected one of " + NAMES);
      }
    }
  }

  private static List<String> all(Parameters given, String name, int most) {
    List<String> values = given.all(name);
    if (values.size() > most) {
      throw Refusal.badRequest(
          name + " is given " + values.size() + " times, over the limit of " + most);
    }
    return values;
  }
}
