package io.triplesink.server.internal.sparql;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Parameters;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.RequestPool;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.join.QueryGraphs;
import io.triplesink.server.internal.keyspace.Keyspaces;
import io.triplesink.server.internal.keyspace.Read;
import io.triplesink.server.internal.keyspace.ViewParameters;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.limit.Limits;
import io.triplesink.server.internal.read.Phrases;
import io.triplesink.server.internal.read.Statistics;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryException;
import org.apache.jena.riot.WebContent;
import org.apache.jena.sparql.exec.QueryExec;

/** The query operation of the SPARQL protocol, over a collection and its sources. */
public record SparqlRoute(Keyspaces keyspaces, Limits limits, Statistics statistics) {
  public Route route() {
    return keyspaces.reading(
        "/collections/{collection}/sparql",
        read -> Budget.within(limits.heapBytes(), () -> answer(read)));
  }

  private Reply answer(Read read) {
    Call call = read.call();
    if (call.query().isEmpty() && call.contentType().isEmpty() && call.body().isEmpty()) {
      return ServiceDescription.of(call);
    }
    try {
      Parameters given = read.given();
      ViewParameters.refuseNearMisses(given);
      Query query = QueryParser.parse(new Tokens(text(call, given)));
      Phrases phrases = phrases(given);
      QueryGraphs graphs =
          Datasets.take(
              query, given, new QueryGraphs(read.graph(), call.collection(), phrases, statistics));
      query.getResultURIs().replaceAll(graphs::main);
      if (given.flag("explain")) {
        return Explained.run(query, graphs, limits.time().minus(call.age()));
      }
      try (QueryExec run = Sandbox.prepare(query, graphs, plan -> {})) {
        return Results.of(run, phrases, call.accept());
      }
    } catch (QueryException e) {
      throw SyntaxErrors.of(e);
    } catch (StackOverflowError e) {
      throw Refusal.overLimit(
          "query follows a path, or repeats a match, beyond the stack limit of "
              + RequestPool.STACK_MIB
              + " MiB");
    } finally {
      forgetDatatypes();
    }
  }

  /**
   * Jena keeps every unknown datatype that it meets for good, and a query can make up millions.
   * They are equal by their IRIs, so other queries do not notice.
   */
  private static void forgetDatatypes() {
    TypeMapper known = TypeMapper.getInstance();
    Iter.filter(known.listTypes(), type -> type.getClass() == BaseDatatype.class)
        .forEachRemaining(known::unregisterDatatype);
  }

  private static Phrases phrases(Parameters given) {
    String value = requireNonNullElse(given.get("phrases"), "text");
    return switch (value) {
      case "text" -> Phrases.TEXT;
      case "iri" -> Phrases.IRI;
      default ->
          throw Refusal.badRequest(
              "phrases is " + Printable.quoted(value) + ": expected iri or text");
    };
  }

  private static String text(Call call, Parameters given) {
    if (given.get("update") != null
        || call.contentType().equals(WebContent.contentTypeSPARQLUpdate)) {
      throw Tokens.readOnly();
    }
    if (call.contentType().equals(WebContent.contentTypeSPARQLQuery)) {
      return call.body();
    }

    String text = given.get("query");
    if (text == null) {
      throw Refusal.badRequest("query is missing");
    }
    return text;
  }
}
