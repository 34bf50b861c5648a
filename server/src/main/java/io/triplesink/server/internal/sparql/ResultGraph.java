package io.triplesink.server.internal.sparql;

import io.triplesink.formats.codec.NQuads;
import io.triplesink.server.internal.limit.Budget;
import io.triplesink.server.internal.read.Phrases;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.util.NodeUtils;
import org.apache.jena.util.iterator.ExtendedIterator;

/**
 * The result of a CONSTRUCT or DESCRIBE, up to its limit. Triples that are not RDF, which Jena
 * would drop without a word, are kept apart. A writer checks the budget at each triple that it
 * reads.
 */
final class ResultGraph extends GraphBase {
  private final Graph triples = GraphFactory.createDefaultGraph();
  private final Set<Triple> notRdf = new LinkedHashSet<>();

  private final Phrases phrases;

  private ResultGraph(Phrases phrases) {
    this.phrases = phrases;
  }

  static ResultGraph of(QueryExec run, Phrases phrases) {
    ResultGraph result = new ResultGraph(phrases);
    result.getPrefixMapping().setNsPrefixes(run.getQuery().getPrefixMapping());
    if (run.getQuery().isDescribeType()) {
      result.describe(subjects(run), run.getDataset().getDefaultGraph());
    } else {
      run.constructQuads().forEachRemaining(quad -> result.add(quad.asTriple()));
    }
    return result;
  }

  static ResultGraph of(Stream<Triple> triples) {
    ResultGraph result = new ResultGraph(Phrases.TEXT);
    triples.forEach(result::add);
    return result;
  }

  Set<Triple> notRdf() {
    return notRdf;
  }

  /** Jena gives the rows of a DESCRIBE only to a SELECT. */
  private static Set<Node> subjects(QueryExec run) {
    Query query = run.getQuery();
    Set<Node> subjects = new HashSet<>(query.getResultURIs());
    if (query.getQueryPattern() == null) {
      query.setQueryPattern(new ElementGroup());
    }
    query.setQuerySelectType();
    run.select()
        .forEachRemaining(
            row ->
                query.getProjectVars().stream()
                    .filter(row::contains)
                    .map(row::get)
                    .map(Budget::check)
                    .forEach(subjects::add));
    return subjects;
  }

  /** The triples of each subject, and of the blank nodes that those lead to. */
  private void describe(Set<Node> subjects, Graph collection) {
    Deque<Node> waiting = new ArrayDeque<>(subjects);
    while (!waiting.isEmpty()) {
      collection
          .find(waiting.remove(), Node.ANY, Node.ANY)
          .forEach(
              triple -> {
                add(triple);
                if (triple.getObject().isBlank() && subjects.add(triple.getObject())) {
                  waiting.add(triple.getObject());
                }
              });
    }
  }

  @Override
  public void performAdd(Triple found) {
    Budget.check();
    Triple triple =
        Triple.create(
            legal(found.getSubject(), term -> term.isURI() || term.isBlank()),
            legal(found.getPredicate(), Node::isURI),
            found.getObject());
    if (NodeUtils.isValidAsRDF(triple.getSubject(), triple.getPredicate(), triple.getObject())) {
      triples.add(triple);
    } else {
      notRdf.add(triple);
    }
    Results.checkSize(triples.size() + notRdf.size(), "triples");
  }

  /** Where phrases are IRIs, so is any other term that RDF does not allow in its place. */
  private Node legal(Node term, Predicate<Node> fits) {
    String cell = phrases == Phrases.TEXT || fits.test(term) ? null : Phrases.TEXT.cell(term);
    return cell == null || cell.isEmpty() ? term : NQuads.standIn(cell);
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    return Budget.check(triples).find(pattern).mapWith(Budget::check);
  }

  @Override
  protected int graphBaseSize() {
    return triples.size();
  }
}
