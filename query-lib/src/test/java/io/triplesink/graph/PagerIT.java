package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.api.settings.Settings;
import io.triplesink.graph.internal.cql.Cql;
import io.triplesink.graph.internal.cql.Names;
import io.triplesink.graph.internal.cql.Pager;
import io.triplesink.graph.internal.cql.Position;
import io.triplesink.graph.internal.layout.Layouts;
import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.Table;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PagerIT {
  @Test
  void positionHasTheTokenThatCassandraGivesItsLastRow() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    DB.graph(keyspace)
        .insertAll(
            "zoö", Stream.of("otter", "é", "海獺").map(s -> new Triple(s, "eats", "clams")).toList());
    Cql cql = new Cql(DB.session(), new Settings(Map.of()), new GraphListener() {});
    Table table = Layouts.FOUR_TABLE.serving(Lookup.S);
    String token =
        "SELECT token(collection, s) FROM %s.triples_s WHERE collection = 'zoö' AND s = ?"
            .formatted(keyspace);

    for (Map<String, Object> fixed :
        List.<Map<String, Object>>of(Map.of(), Map.of("collection", "zoö"))) {
      List<Select> parts = List.of(new Select(table, fixed));
      Pager pager = new Pager(cql, new Names(keyspace), parts, 10, Position.START, false);
      for (int size : List.of(2, 1)) {
        String last = pager.take(size, Long.MAX_VALUE, row -> true).join().get(size - 1).text(1);

        assertThat(pager.position().token()).isEqualTo(DB.run(token, last).one().getLong(0));
      }
    }
  }
}
