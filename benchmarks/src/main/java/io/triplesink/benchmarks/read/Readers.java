package io.triplesink.benchmarks.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** The three ways to make a lookup, each with the key that a row gives it. */
final class Readers {
  private static final int LIMIT = 10;
  private static final int ALL_LIMIT = 50;

  private enum Position {
    S,
    P,
    O;

    String column() {
      return name().toLowerCase(Locale.ROOT);
    }

    String of(Triple triple) {
      return switch (this) {
        case S -> triple.s();
        case P -> triple.p();
        case O -> triple.o();
      };
    }
  }

  private Readers() {}

  static Function<StoredTriple, List<Triple>> library(KnowledgeGraph graph, Lookup lookup) {
    return row -> {
      String collection = row.collection();
      Triple key = row.triple();
      return switch (lookup) {
        case ALL -> graph.getAll(collection);
        case S -> graph.getS(collection, key.s());
        case P -> graph.getP(collection, key.p());
        case O -> graph.getO(collection, key.o());
        case SP -> graph.getSp(collection, key.s(), key.p());
        case PO -> graph.getPo(collection, key.p(), key.o());
        case OS -> graph.getOs(collection, key.o(), key.s());
        case SPO -> graph.getSpo(collection, key.s(), key.p(), key.o());
      };
    };
  }

  /** A prepared statement on the lookup's table, which selects only the cells not yet known. */
  static Function<StoredTriple, List<Triple>> bare(Site site, Lookup lookup) {
    List<Position> fixed =
        Stream.of(Position.values()).filter(at -> lookup.name().contains(at.name())).toList();
    List<Position> open = Stream.of(Position.values()).filter(at -> !fixed.contains(at)).toList();
    PreparedStatement select =
        site.prepare(
            "SELECT "
                + (open.isEmpty()
                    ? "s"
                    : open.stream().map(Position::column).collect(joining(", ")))
                + " FROM %s WHERE collection = ?"
                + fixed.stream().map(at -> " AND " + at.column() + " = ?").collect(joining())
                + " LIMIT "
                + (fixed.isEmpty() ? ALL_LIMIT : LIMIT),
            Table.serving(lookup));
    int s = open.indexOf(Position.S);
    int p = open.indexOf(Position.P);
    int o = open.indexOf(Position.O);
    return key -> {
      Object[] values = new Object[fixed.size() + 1];
      values[0] = key.collection();
      for (int i = 0; i < fixed.size(); i++) {
        values[i + 1] = fixed.get(i).of(key.triple());
      }
      List<Triple> found = new ArrayList<>();
      for (Row row : site.session().execute(select.bind(values))) {
        found.add(
            new Triple(
                s < 0 ? key.triple().s() : requireNonNull(row.getString(s)),
                p < 0 ? key.triple().p() : requireNonNull(row.getString(p)),
                o < 0 ? key.triple().o() : requireNonNull(row.getString(o))));
      }
      return found;
    };
  }
}
