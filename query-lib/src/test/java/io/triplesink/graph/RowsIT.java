package io.triplesink.graph;

import static io.triplesink.graph.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.graph.internal.engine.plain.PlainLayout;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Position;
import io.triplesink.graph.internal.toolkit.rows.Rows;
import io.triplesink.graph.internal.toolkit.rows.Select;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.model.Lookup;
import io.triplesink.graph.model.Room;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowsIT {
  @Test
  void positionHasTheTokenThatCassandraGivesItsLastRow() {
    String keyspace = DB.create(Database.newName(), Database.FOUR);
    DB.graph(keyspace)
        .insertAll(
            "zoö", Stream.of("otter", "é", "海獺").map(s -> new Triple(s, "eats", "clams")).toList());

    Table table = PlainLayout.FOUR_TABLE.serving(Lookup.S);
    String token =
        "SELECT token(collection, s) FROM %s.triples_s WHERE collection = 'zoö' AND s = ?"
            .formatted(keyspace);

    for (Map<String, Object> fixed :
        List.<Map<String, Object>>of(Map.of(), Map.of("collection", "zoö"))) {
      Rows rows =
          DB.store(keyspace)
              .keyspace()
              .lookUp(Plan.of(new Select(table, fixed)), 10, Position.START);

      for (int size : List.of(2, 1)) {
        String last = rows.take(size, Room.endless()).join().get(size - 1).text(1);

        assertThat(rows.position().token()).isEqualTo(DB.run(token, last).one().getLong(0));
      }
    }
  }
}
