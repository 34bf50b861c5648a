package io.triplesink.cli.store;

import io.triplesink.cli.input.SourceOptions;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which claims a command that reads is to see. */
final class ViewOptions {
  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      description = "Only what this source asserts. Repeat it for several.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--source-prefix",
      paramLabel = "PREFIX",
      description = "The same for the sources whose names start so.")
  private List<String> prefixes = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "TEST",
      description = "Only the claims whose properties pass, as in 'confidence>=0.5'.")
  private List<String> tests = new ArrayList<>();

  @Option(
      names = "--raw",
      description = "Show what is stored, and leave the corrections unapplied.")
  private boolean raw;

  /** Throws {@link IllegalArgumentException} for an option that is wrong. */
  View view() {
    sources.forEach(SourceOptions::checked);
    if (prefixes.contains("")) {
      throw new IllegalArgumentException(
          "--source-prefix is empty: give a prefix, or leave it out");
    }
    View view =
        sources.isEmpty() && prefixes.isEmpty() ? View.ALL : View.ofSources(sources, prefixes);
    for (String test : tests) {
      try {
        view = view.where(test);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "--where is "
                + Printable.quoted(test)
                + ": "
                + e.getMessage()
                + ". In a shell, put it in quotes",
            e);
      }
    }
    return raw ? view.and(View.RAW) : view;
  }

  /** Says that nothing was found, and why if that is more than the usual sentence does. */
  void sayNone(KnowledgeGraph whole, String collection, String usual) {
    String name = Printable.quoted(collection);
    if (whole.through(View.RAW).find(collection, TriplePattern.ANY).findAny().isEmpty()) {
      Terminal.say("Collection %s has no triples.", name);
    } else if (view().hasTests() && !whole.sources(collection).arePropertiesKept()) {
      Terminal.say(
          "No claim in %s passes --where, because only the sharded layout keeps properties.", name);
    } else if (view().showsAll()) {
      Terminal.say("%s.", usual);
    } else {
      Terminal.say(
          "%s, among the claims that %s%s.",
          usual, chosen(), view().hasScope() ? StoreCommand.whyNone(whole) : "");
    }
  }

  private String chosen() {
    if (!view().hasScope()) {
      return "pass --where";
    }
    String whose =
        sources.size() == 1 && prefixes.isEmpty()
            ? "source " + Printable.quoted(sources.get(0)) + " makes"
            : "those sources make";
    return whose + (tests.isEmpty() ? "" : " and that pass --where");
  }
}
