package io.triplesink.benchmarks.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.expr.NodeValue;

/**
 * An endpoint for the driver that puts each query to Fuseki and to the others, and compares the
 * answers. TDB2 stores numbers and dates as values, and sums of floats depend on their order, so
 * literals are compared by value, and floating-point ones to four digits.
 */
final class SameAnswers implements AutoCloseable {
  private static final double TOLERANCE = 1e-4;

  private final HttpServer server;
  private final URI fuseki;
  private final Collection<URI> others;
  private final List<String> differences = new CopyOnWriteArrayList<>();
  private final AtomicInteger compared = new AtomicInteger();

  SameAnswers(URI fuseki, Collection<URI> others) {
    this.fuseki = fuseki;
    this.others = others;
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    this.server = Uncheck.get(() -> HttpServer.create(anyPort, 0));
    server.createContext("/", this::answer);
    server.start();
  }

  URI address() {
    return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
  }

  /** How many queries it has compared. It throws if the answers to any of them differed. */
  int check() {
    if (!differences.isEmpty()) {
      throw new IllegalStateException(
          differences.size() + " answers differ, first at " + differences.get(0));
    }
    return compared.get();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String query =
        URLDecoder.decode(exchange.getRequestURI().getRawQuery(), UTF_8)
            .substring("query=".length());
    try {
      List<Map<Var, Node>> expected = rows(fuseki, query);
      for (URI other : others) {
        if (!same(expected, rows(other, query), QueryFactory.create(query).hasOrderBy())) {
          differences.add(other + ": " + query);
        }
      }
    } catch (RuntimeException e) {
      differences.add(e + ": " + query);
    }
    compared.incrementAndGet();
    byte[] empty = "<sparql/>".getBytes(UTF_8);
    exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, empty.length);
    exchange.getResponseBody().write(empty);
    exchange.close();
  }

  private static List<Map<Var, Node>> rows(URI endpoint, String text) {
    List<Map<Var, Node>> rows = new ArrayList<>();
    try (QueryExec run = QueryExec.service(endpoint.toString()).query(text).build()) {
      if (run.getQuery().isSelectType()) {
        run.select()
            .forEachRemaining(
                row -> {
                  Map<Var, Node> terms = new HashMap<>();
                  row.forEach(terms::put);
                  rows.add(terms);
                });
      } else {
        (run.getQuery().isDescribeType() ? run.describe() : run.construct())
            .find()
            .forEach(
                each ->
                    rows.add(
                        Map.of(
                            Var.alloc("s"),
                            each.getSubject(),
                            Var.alloc("p"),
                            each.getPredicate(),
                            Var.alloc("o"),
                            each.getObject())));
      }
    }
    return rows;
  }

  private static boolean same(
      List<Map<Var, Node>> expected, List<Map<Var, Node>> found, boolean ordered) {
    List<Map<Var, Node>> left = new ArrayList<>(found);
    for (Map<Var, Node> row : expected) {
      OptionalInt at =
          IntStream.range(0, left.size()).filter(i -> same(row, left.get(i))).findFirst();
      if (at.isEmpty() || (ordered && at.getAsInt() > 0)) {
        return false;
      }
      left.remove(at.getAsInt());
    }
    return left.isEmpty();
  }

  private static boolean same(Map<Var, Node> a, Map<Var, Node> b) {
    return a.keySet().equals(b.keySet())
        && a.entrySet().stream()
            .allMatch(e -> same(e.getValue(), requireNonNull(b.get(e.getKey()))));
  }

  private static boolean same(Node a, Node b) {
    if (a.sameValueAs(b)) {
      return true;
    }
    NodeValue x = NodeValue.makeNode(a);
    NodeValue y = NodeValue.makeNode(b);
    return x.isNumber()
        && y.isNumber()
        && !x.isDecimal()
        && Math.abs(x.getDouble() - y.getDouble()) <= TOLERANCE * Math.abs(x.getDouble());
  }
}
