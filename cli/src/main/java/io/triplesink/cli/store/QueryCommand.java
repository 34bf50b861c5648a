package io.triplesink.cli.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.triplesink.cli.terminal.Columns;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.formats.codec.Csv;
import io.triplesink.formats.codec.NQuads;
import io.triplesink.formats.codec.NTriples;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink query}. */
@Command(name = "query", description = "Looks up the triples of a collection that match a pattern.")
public final class QueryCommand extends StoreCommand {
  private static final int ROWS_FOR_WIDTHS = 200;
  private static final int SOURCES_IN_TABLE = 5;
  private static final String NO_SOURCE = "(no source)";

  enum Output {
    TABLE,
    JSONL,
    NTRIPLES,
    NQUADS,
    CSV
  }

  @Parameters(paramLabel = "C", description = "The collection.")
  private String collection = "";

  @Mixin private PatternOptions chosen = new PatternOptions();

  @Mixin private ViewOptions narrowed = new ViewOptions();

  @Option(names = "--sources", description = "Show who asserts each triple.")
  private boolean withSources;

  @Option(names = "--claims", description = "Show each claim, with its properties.")
  private boolean withClaims;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most triples. Default: 10, or 50 with no pattern.")
  private @Nullable Integer limit;

  @Option(names = "--all", description = "Every match.")
  private boolean all;

  @Option(
      names = "--format",
      paramLabel = "F",
      description = "table (the default), jsonl, ntriples, nquads or csv.")
  private Output output = Output.TABLE;

  private long shown;
  private long illegal;
  private String firstIllegal = "";

  @Override
  Map<String, String> ownSettings() {
    return QUICK_START;
  }

  @Override
  void check() {
    Keys.check(collection);
    var unused = narrowed.view();
    if (withClaims && (output == Output.NTRIPLES || output == Output.NQUADS)) {
      throw new IllegalArgumentException(
          "RDF has no place for properties: use --format jsonl or csv");
    }
    if (withSources && output == Output.NTRIPLES) {
      throw new IllegalArgumentException("N-Triples has no place for sources: use --format nquads");
    }
    if (limit != null && (all || limit < 1)) {
      throw new IllegalArgumentException(
          all ? "give --limit or --all, not both" : "--limit must be at least 1");
    }
  }

  @Override
  int run(KnowledgeGraph graph) {
    TriplePattern pattern = chosen.pattern();
    long most =
        all
            ? Long.MAX_VALUE
            : requireNonNullElse(limit, pattern.equals(TriplePattern.ANY) ? 50 : 10);
    Iterator<Asserted> matches = find(graph.through(narrowed.view()), pattern);
    if (!matches.hasNext()) {
      narrowed.sayNone(
          graph, collection, "No triple in " + Printable.quoted(collection) + " matches");
      return DONE;
    }
    switch (output) {
      case TABLE -> printTable(matches, most);
      case JSONL -> Terminal.printAll(take(matches, most).map(this::json));
      case CSV -> printCsv(take(matches, most));
      case NTRIPLES ->
          Terminal.printAll(take(matches, most).map(this::nTriple).filter(line -> !line.isEmpty()));
      case NQUADS -> Terminal.printAll(claims(take(matches, most), NQuads::line));
    }
    if (shown == most && matches.hasNext()) {
      Terminal.say("These are the first %,d. For more, use --limit or --all.", shown);
    }
    if (illegal > 0) {
      throw new Failure(
          "left out %s that RDF cannot express, such as %s. Use --format jsonl or nquads, which print any triple"
              .formatted(Printable.count(illegal, "triple"), firstIllegal));
    }
    return DONE;
  }

  private Iterator<Asserted> find(KnowledgeGraph graph, TriplePattern pattern) {
    return withSources || withClaims || output == Output.NQUADS
        ? Asserted.of(graph.sources(collection).claims(pattern).iterator())
        : graph.find(collection, pattern).map(triple -> new Asserted(triple, List.of())).iterator();
  }

  /** The next matches, until {@code most} have been shown in all. */
  private Stream<Asserted> take(Iterator<Asserted> matches, long most) {
    return Stream.generate(() -> matches)
        .takeWhile(rest -> shown < most && rest.hasNext())
        .map(
            rest -> {
              shown++;
              return rest.next();
            });
  }

  /** A line for each source of each triple. */
  private static Stream<String> claims(
      Stream<Asserted> matches, BiFunction<Triple, String, String> line) {
    return matches.flatMap(
        match -> match.sources().stream().map(source -> line.apply(match.triple(), source)));
  }

  private void printTable(Iterator<Asserted> matches, long most) {
    List<List<String>> first = new ArrayList<>();
    first.add(
        withClaims
            ? List.of("SUBJECT", "PREDICATE", "OBJECT", "SOURCE", "PROPERTIES")
            : List.of("SUBJECT", "PREDICATE", "OBJECT", "SOURCES").subList(0, withSources ? 4 : 3));
    take(matches, Math.min(most, ROWS_FOR_WIDTHS)).flatMap(this::rows).forEach(first::add);
    Columns columns = new Columns(first);
    Terminal.printAll(first.stream().map(columns::line));
    Terminal.printAll(take(matches, most).flatMap(this::rows).map(columns::line));
  }

  private Stream<List<String>> rows(Asserted match) {
    Triple triple = match.triple();
    return withClaims
        ? match.claims().stream()
            .map(
                claim ->
                    List.of(
                        triple.s(),
                        triple.p(),
                        triple.o(),
                        claim.source().isEmpty() ? NO_SOURCE : claim.source(),
                        claim.properties().isEmpty() ? "" : claim.properties().toString()))
        : Stream.of(cells(match));
  }

  private void printCsv(Stream<Asserted> matches) {
    Csv csv = new Csv();
    if (withClaims) {
      Terminal.printAll(Stream.of(Csv.HEADER_WITH_PROPERTIES));
      Terminal.printEscaped(matches.flatMap(match -> match.claims().stream()).map(csv::row));
    } else {
      Terminal.printAll(Stream.of(withSources ? Csv.HEADER_WITH_SOURCE : Csv.HEADER));
      Terminal.printEscaped(
          withSources ? claims(matches, csv::row) : matches.map(match -> csv.row(match.triple())));
    }
    if (csv.altered() > 0) {
      Terminal.say(
          "Altered %s that a spreadsheet or terminal would act on. For exact text, use --format jsonl.",
          Printable.count(csv.altered(), "cell"));
    }
  }

  private List<String> cells(Asserted match) {
    Triple triple = match.triple();
    if (!withSources) {
      return List.of(triple.s(), triple.p(), triple.o());
    }
    List<String> named = match.named();
    int more = named.size() - SOURCES_IN_TABLE;
    List<String> sources = new ArrayList<>(more > 0 ? named.subList(0, SOURCES_IN_TABLE) : named);
    if (match.sources().contains("")) {
      sources.add(NO_SOURCE);
    }
    return List.of(
        triple.s(),
        triple.p(),
        triple.o(),
        String.join(", ", sources) + (more > 0 ? " and " + more + " more" : ""));
  }

  private String json(Asserted match) {
    Triple triple = match.triple();
    ObjectNode line = JsonNodeFactory.instance.objectNode();
    line.put("s", triple.s()).put("p", triple.p()).put("o", triple.o());
    if (withSources) {
      // An empty list says "no source" already.
      (match.named().isEmpty() ? List.<String>of() : match.sources())
          .forEach(line.putArray("sources")::add);
    }
    if (withClaims) {
      ArrayNode claims = line.putArray("claims");
      match
          .claims()
          .forEach(
              claim ->
                  claims
                      .addObject()
                      .put("source", claim.source())
                      .putRawValue("properties", new RawValue(claim.properties().toString())));
    }
    return line.toString();
  }

  private String nTriple(Asserted match) {
    try {
      return NTriples.line(match.triple());
    } catch (IllegalArgumentException e) {
      if (illegal++ == 0) {
        firstIllegal = Printable.quoted(match.triple()) + " (" + e.getMessage() + ")";
      }
      return "";
    }
  }
}
