package io.triplesink.cli.store;

import io.triplesink.cli.input.SourceOptions;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which triples of a collection a command is about. */
final class PatternOptions {
  @Option(
      names = {"-s", "--subject"},
      paramLabel = "S",
      description = "The subject's cell.")
  private @Nullable String s;

  @Option(
      names = {"-p", "--predicate"},
      paramLabel = "P",
      description = "The predicate's cell.")
  private @Nullable String p;

  @Option(
      names = {"-o", "--object"},
      paramLabel = "O",
      description = "The object's cell.")
  private @Nullable String o;

  @Option(names = "--source", paramLabel = "SOURCE", description = "Only what this source asserts.")
  private @Nullable String source;

  TriplePattern pattern() {
    return new TriplePattern(s, p, o);
  }

  Optional<String> source() {
    return SourceOptions.checked(source);
  }

  /** Every match of a pattern that the source, if one is given, asserts. */
  Stream<Triple> find(KnowledgeGraph graph, String collection, TriplePattern pattern) {
    return source == null
        ? graph.find(collection, pattern)
        : graph.sources(collection).find(source, pattern);
  }
}
