package io.triplesink.cli.store;

import static io.triplesink.graph.failure.Failures.refusal;

import io.triplesink.cli.backup.Restore;
import io.triplesink.cli.input.Input;
import io.triplesink.cli.input.InputOptions;
import io.triplesink.cli.input.SourceOptions;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.codec.OneStamp;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.FormatSettings;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.FormatSettings.TermEncoding;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.Piece;
import io.triplesink.formats.record.SourceNotKeptException;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code triplesink load}. */
@Command(name = "load", description = "Writes files straight to Cassandra, or restores an export.")
public final class LoadCommand extends StoreCommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "Files of triples, plain or as .gz, .bz2, .xz or .zst, or - for standard input. Or the folder of an export.")
  private List<String> files = new ArrayList<>();

  @Mixin private InputOptions input = new InputOptions();
  @Mixin private SourceOptions attribution = new SourceOptions();

  @Option(
      names = "--skip-bad",
      description = "Report each bad record and go on, instead of stopping.")
  private boolean skipBad;

  @Option(
      names = "--term-encoding",
      paramLabel = "E",
      description = "lossless (the default) or plain.")
  private TermEncoding encoding = TermEncoding.LOSSLESS;

  @Option(
      names = "--named-graphs",
      paramLabel = "G",
      description =
          "keep (the default), merge, skip or collection. Where the layout keeps no sources, only merge"
              + " lets a triple name one.")
  private NamedGraphs namedGraphs = NamedGraphs.AUTO;

  @Option(
      names = "--layout",
      paramLabel = "L",
      description =
          "The layout of a new keyspace: four_table, sharded or trustgraph2. Default: schema.layout, or an export's own.")
  private @Nullable LayoutKind layout;

  @Option(
      names = "--merge",
      description = "Add an export to a keyspace that is in use, as new changes.")
  private boolean merge;

  @Spec private CommandSpec spec = CommandSpec.create();

  private Optional<RestoreArguments> export = Optional.empty();
  private List<Input> inputs = List.of();
  private String collection = "default";
  private final Repeats repeats = new Repeats();
  private final Set<String> warned = new HashSet<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private GivenSource source = GivenSource.NONE;

  private boolean replacing;

  private boolean watchCollection;
  private boolean readAny;
  private long inserts;
  private long removals;
  private long replacements;
  private long badRecords;
  private long quads;

  @Override
  Map<String, String> ownSettings() {
    Map<String, String> asked =
        layout == null ? Map.of() : Map.of(StoreSettings.LAYOUT.name(), layout.name());
    return export.map(RestoreArguments::settings).orElse(asked);
  }

  @Override
  void check() {
    export =
        RestoreArguments.of(
            files,
            spec.commandLine().getParseResult().matchedOptions(),
            input.collection().orElse(null),
            layout);
    if (export.isPresent()) {
      export.get().backup().check();
      return;
    }
    if (merge) {
      throw new IllegalArgumentException("--merge goes with the folder of an export");
    }
    source = attribution.given();
    inputs = input.inputs(files);
    collection = input.collection().orElse(collection);
    watchCollection = input.collection().isPresent();
  }

  @Override
  int run(KnowledgeGraph graph) {
    export.ifPresentOrElse(
        given -> new Restore(given.backup(), graph, given.collection(), merge).run(),
        () -> loadFiles(graph));
    return DONE;
  }

  private void loadFiles(KnowledgeGraph graph) {
    if (attribution.replaces()) {
      requireSources(graph, "--source with --replace");
    } else if (attribution.source().isPresent()
        && namedGraphs != NamedGraphs.MERGE
        && !Futures.await(graph.changes().holdsSources())) {
      throw new Failure(
          String.valueOf(SourceNotKeptException.named("--source names a source").getMessage()));
    }
    Map<String, String> given =
        Map.of(
            FormatSettings.ENCODING.name(),
            encoding.name(),
            FormatSettings.NAMED_GRAPHS.name(),
            namedGraphs.name());
    Decoder decoder = new Decoder(new Settings(given), false);
    long start = System.nanoTime();
    try (BulkWriter out = graph.changes().bulkWriter()) {
      try {
        inputs.forEach(each -> load(each, decoder, graph, out));
      } catch (Failure e) {
        // Tables that were made now would keep the next load from asking for another layout.
        if (e.getCause() instanceof SourceNotKeptException && !graph.changes().isPrepared()) {
          throw e;
        }
        out.flush();
        String done = inserts == 0 ? "" : " (after storing " + stored() + ")";
        throw new Failure(
            e.getMessage() + done + (attribution.replaces() ? ". " + notReplaced() : ""), e);
      }
      graph.changes().prepare();
      if (attribution.replaces() && !replacing) {
        if (!readAny && badRecords == 0) {
          throw SourceOptions.nothingToReplaceWith();
        }
        replace(collection, out);
      }
      out.flush();
      report(start);
      if (attribution.replaces()) {
        retractEarlier(out);
      }
    }
  }

  /** Last, so that a load which fails or is killed has taken nothing away. */
  private void retractEarlier(BulkWriter out) {
    if (badRecords > 0) {
      throw new Failure(notReplaced() + ", which a bad record may hold. Mend it, and load again");
    }
    List<String> overtaken = new ArrayList<>();
    out.finishReplacing()
        .forEach(
            (replaced, stands) -> {
              String what =
                  "source %s in collection %s"
                      .formatted(
                          Printable.quoted(replaced.source()),
                          Printable.quoted(replaced.collection()));
              if (stands) {
                Terminal.print("Replaced %s%s.", what, inserts == 0 ? " with nothing" : "");
              } else {
                overtaken.add(what);
              }
            });
    if (!overtaken.isEmpty()) {
      throw new Failure(
          "a later version or retraction of "
              + String.join(", and of ", overtaken)
              + " has overtaken this load, so its triples are not kept there. If it is the right version, load it again");
    }
  }

  private void replace(String in, BulkWriter out) {
    out.replace(in, source.name().get());
    replacing = true;
  }

  private String notReplaced() {
    return "Source %s was not replaced, and keeps its earlier triples"
        .formatted(Printable.quoted(source.name().get()));
  }

  private void report(long start) {
    if (!leftOut.isEmpty()) {
      Terminal.say("Warning: %s.", Decoded.leftOut(leftOut));
    }
    if (quads > 0) {
      Terminal.say(
          "%s in named graphs: %s. See --named-graphs.",
          Printable.count(quads, "triple"), namedGraphs == NamedGraphs.SKIP ? "skipped" : "merged");
    }
    if (repeats.isPartial()) {
      Terminal.say(
          "A triple that is not among the first %,d is counted each time that it comes.",
          Repeats.REMEMBERED);
    }
    Terminal.print(
        "Loaded %s%s%s in %.1f s%s%s.",
        stored(),
        removals == 0 ? "" : " and " + Printable.count(removals, "removal"),
        replacements == 0 ? "" : " and " + Printable.count(replacements, "replacement"),
        (System.nanoTime() - start) / 1e9,
        repeats.count() == 0 ? "" : ", not counting " + Printable.count(repeats.count(), "repeat"),
        badRecords == 0 ? "" : "; reported " + Printable.count(badRecords, "bad record"));
  }

  private String stored() {
    return Printable.count(inserts - repeats.count(), "triple");
  }

  private void load(Input from, Decoder decoder, KnowledgeGraph graph, BulkWriter out) {
    Origin origin =
        new Origin(
            () -> collection,
            from.name(),
            from.base(),
            source,
            Destination.of(graph.changes(), Futures::await));
    Consumer<Piece> take =
        piece -> add(from, piece, decoder.decode(piece.value(), piece.contentType(), origin), out);
    from.split(
        "Loading",
        unchecked -> refusal(from, take, unchecked).isEmpty(),
        piece -> refusal(from, take, piece).ifPresent(problem -> bad(from, piece, problem)));
  }

  private static Optional<String> refusal(Input from, Consumer<Piece> take, Piece piece) {
    try {
      take.accept(piece);
      return Optional.empty();
    } catch (SourceNotKeptException e) {
      throw new Failure(from.name() + " " + piece.locate(String.valueOf(e.getMessage())), e);
    } catch (BadRecordException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private void add(Input from, Piece piece, Decoded decoded, BulkWriter out) {
    readAny = true;
    if (!decoded.problems().isEmpty()) {
      // A table's problems each name their own line.
      String all = String.join("; ", decoded.problems());
      (all.startsWith("line ") ? decoded.problems() : List.of(all))
          .forEach(problem -> bad(from, piece, problem));
    }
    quads += decoded.mergedQuads() + decoded.skippedQuads();
    decoded.leftOut().stream()
        .takeWhile(any -> leftOut.size() < Limits.PROBLEMS)
        .forEach(leftOut::add);
    decoded.warnings().stream()
        .filter(warning -> warned.size() < Limits.PROBLEMS && warned.add(warning))
        .forEach(warning -> Terminal.say("%s: %s", from.name(), warning));
    List<Change.Edit> edits = new ArrayList<>(decoded.entries().size());
    for (Entry entry : decoded.entries()) {
      Change.Edit edit = (Change.Edit) entry.change();
      checkCollection(from, edit.collection());
      if (attribution.replaces()) {
        if (edit instanceof Change.Removal) {
          throw new BadRecordException(
              "it removes a triple, which --replace does for every triple that is left out");
        }
        replace(edit.collection(), out);
        if (edit instanceof Change.Retraction) {
          continue;
        }
      }
      edits.add(edit);
      if (edit instanceof Change.Insert insert) {
        repeats.see(insert);
        inserts++;
      } else if (edit instanceof Change.Removal) {
        removals++;
      } else {
        replacements++;
      }
    }
    out.add(OneStamp.settle(edits));
  }

  private void checkCollection(Input from, String named) {
    if (watchCollection && !named.equals(collection)) {
      watchCollection = false;
      Terminal.say(
          "Warning: %s puts triples in the collection %s. --collection is only for those that name"
              + " none.",
          from.name(), Printable.quoted(named));
    }
  }

  private void bad(Input from, Piece piece, String problem) {
    String message = from.name() + " " + piece.locate(problem);
    if (!skipBad) {
      throw new Failure(
          message + ". Mend it" + (attribution.replaces() ? "" : ", or add --skip-bad"));
    }
    badRecords++;
    Terminal.say("%s", message);
  }
}
