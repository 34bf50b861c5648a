package io.triplesink.server.internal.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.triplesink.formats.Cells;
import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.read.Phrases;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.atlas.web.AcceptList;
import org.apache.jena.atlas.web.MediaType;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.Query;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.riot.RDFWriterRegistry;
import org.apache.jena.riot.SysRIOT;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.shared.InvalidPropertyURIException;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.exec.RowSetStream;
import org.apache.jena.sparql.resultset.ResultsWriter;
import org.eclipse.jetty.http.HttpStatus;

/** Runs a query, and writes its whole result in a format that the client accepts. */
record Results(Supplier<Stream<Node>> terms, BiConsumer<OutputStream, Lang> writer) {
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_COMPACTED = 10_000;
  private static final String LEFT_OUT =
      "# Triples left out because they are not RDF, as when a phrase is the subject or predicate: %d. SELECT can show them.\n";

  // The first of each is the default, and can hold any result.
  private static final List<Lang> TABLES =
      List.of(
          ResultSetLang.RS_JSON, ResultSetLang.RS_XML, ResultSetLang.RS_CSV, ResultSetLang.RS_TSV);
  private static final List<Lang> GRAPHS =
      List.of(Lang.TURTLE, Lang.NTRIPLES, Lang.JSONLD, Lang.RDFXML);

  /** Written as markup, an rdf:XMLLiteral would take on the namespaces around it. */
  private static final Map<String, Object> XML_AS_TEXT =
      Map.of("blockRules", "parseTypeLiteralPropertyElt");

  static Reply of(QueryExec run, Phrases phrases, String accept) {
    if (accept.equals(CellResults.TYPE)) {
      return CellResults.of(run, phrases);
    }
    Query query = run.getQuery();
    List<Lang> formats = query.isSelectType() || query.isAskType() ? TABLES : GRAPHS;
    Lang format = choose(accept, formats);
    if (formats.equals(TABLES)) {
      return (query.isAskType() ? truth(run.ask()) : rows(run.select()))
          .write(format, formats, accept);
    }
    return of(ResultGraph.of(run, phrases), accept);
  }

  static Reply of(ResultGraph triples, String accept) {
    Reply reply = graph(triples).write(choose(accept, GRAPHS), GRAPHS, accept);
    int leftOut = triples.notRdf().size();
    return leftOut == 0 ? reply : reply.with("Triples-Left-Out", Integer.toString(leftOut));
  }

  private Reply write(Lang format, List<Lang> formats, String accept) {
    Optional<String> gap =
        format.equals(formats.get(0))
            ? Optional.empty()
            : terms
                .get()
                .distinct()
                .flatMap(term -> FormatGaps.find(format, term).stream())
                .findFirst();
    if (gap.isPresent()) {
      return writeOther(format, gap.get(), formats, accept);
    }
    try {
      return Reply.of(
          format.getHeaderString() + "; charset=utf-8", out -> writer.accept(out, format));
    } catch (JenaException e) {
      // The writer of JSON-LD wraps whatever is thrown under it.
      Throwable cause = requireNonNullElse(e.getCause(), e);
      if (cause instanceof Refusal refusal) {
        throw refusal;
      }
      if (format.equals(formats.get(0))) {
        throw e;
      }
      String what =
          e instanceof InvalidPropertyURIException ? "the predicate " : "what its writer refused, ";
      return writeOther(
          format, what + Printable.quoted(String.valueOf(cause.getMessage())), formats, accept);
    }
  }

  private Reply writeOther(Lang unable, String gap, List<Lang> formats, String accept) {
    List<Lang> others = formats.stream().filter(format -> !format.equals(unable)).toList();
    String refusal =
        "%s cannot hold this result, which has %s: accept %s"
            .formatted(unable.getHeaderString(), gap, others.get(0).getHeaderString());
    return write(choose(accept, others, refusal), others, accept);
  }

  private static Lang choose(String accept, List<Lang> formats) {
    return choose(accept, formats, "Accept must allow one of " + types(formats));
  }

  private static Lang choose(String accept, List<Lang> formats, String refusal) {
    if (accept.isBlank()) {
      return formats.get(0);
    }
    List<String> types = types(formats);
    // Many clients ask for plain JSON, and mean the kind that fits the query.
    Lang json = formats.contains(ResultSetLang.RS_JSON) ? ResultSetLang.RS_JSON : Lang.JSONLD;
    MediaType match =
        AcceptList.match(
            new AcceptList(accept.replace("application/json", json.getHeaderString())),
            AcceptList.create(types.toArray(String[]::new)));
    if (match == null) {
      throw new Refusal(HttpStatus.NOT_ACCEPTABLE_406, refusal);
    }
    return formats.get(types.indexOf(match.getContentTypeStr()));
  }

  private static List<String> types(List<Lang> formats) {
    return formats.stream().map(Lang::getHeaderString).toList();
  }

  static List<Binding> take(RowSet all) {
    List<Binding> rows = Iter.take(Iter.map(all, Budget::check), MOST_ROWS + 1);
    checkSize(rows.size(), "rows");
    return rows;
  }

  private static Results rows(RowSet all) {
    List<Binding> rows = take(all);
    List<Var> columns = all.getResultVars();
    return new Results(
        () ->
            rows.stream()
                .map(Budget::check)
                .flatMap(row -> columns.stream().map(row::get))
                .filter(Objects::nonNull),
        (out, format) ->
            ResultsWriter.create()
                .lang(format)
                .write(out, RowSetStream.create(columns, written(rows, format))));
  }

  private static Iterator<Binding> written(List<Binding> rows, Lang format) {
    Iterator<Binding> checked = Iter.map(rows.iterator(), Budget::check);
    return format.equals(ResultSetLang.RS_CSV)
        ? Iter.map(checked, Results::markingBlanks)
        : checked;
  }

  /** Jena's CSV leaves out the "_:" that tells a blank node from a text. */
  private static Binding markingBlanks(Binding row) {
    BindingBuilder marked = Binding.builder();
    row.forEach(
        (name, term) ->
            marked.add(
                name, term.isBlank() ? NodeFactory.createLiteralString(Cells.encode(term)) : term));
    return marked.build();
  }

  private static Results truth(boolean answer) {
    return new Results(
        Stream::empty, (out, format) -> ResultsWriter.create().lang(format).write(out, answer));
  }

  private static Results graph(ResultGraph triples) {
    return new Results(
        () -> triples.stream().flatMap(FormatGaps::terms),
        (out, format) -> {
          if (!triples.notRdf().isEmpty() && List.of(Lang.TURTLE, Lang.NTRIPLES).contains(format)) {
            new PrintStream(out, true, UTF_8).print(LEFT_OUT.formatted(triples.notRdf().size()));
          }
          RDFWriter.source(triples)
              .format(style(format, triples))
              .set(SysRIOT.sysRdfWriterProperties, XML_AS_TEXT)
              .output(out);
        });
  }

  /** Compacting JSON-LD cannot be stopped, and can take the square of the number of triples. */
  private static RDFFormat style(Lang format, ResultGraph triples) {
    return format.equals(Lang.JSONLD) && triples.size() > MOST_COMPACTED
        ? RDFFormat.JSONLD11_PLAIN
        : RDFWriterRegistry.defaultSerialization(format);
  }

  static void checkSize(long size, String unit) {
    if (size > MOST_ROWS) {
      throw Refusal.overLimit("the result has over " + MOST_ROWS + " " + unit + ": add a LIMIT");
    }
  }
}
