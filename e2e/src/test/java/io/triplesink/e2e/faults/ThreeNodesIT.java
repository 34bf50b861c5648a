package io.triplesink.e2e.faults;

import static io.triplesink.e2e.harness.Shared.SITE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.devstack.CassandraNode;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.e2e.harness.Site;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("io.triplesink.e2e.harness.Shared#layouts")
class ThreeNodesIT {
  @Parameter List<String> tables;

  @Test
  void writesGoOnAndNothingIsLostWhileOneOfThreeReplicasIsKilledAndRestarted() {
    List<CassandraNode> nodes = CassandraNode.startCluster(Database.folder("three-nodes"), 3);
    String addresses = nodes.stream().map(CassandraNode::address).collect(joining(","));
    try (Site site = new Site(new Database(addresses), SITE.kafka(), SITE.worker());
        Sink sink = Flood.paced(site.sink(2).on(tables))) {
      List<Triple> triples = new ArrayList<>(Flood.send(sink, "zoo", 0, Flood.size(60_000)));
      Flood.killMidway(site, sink.start(), nodes.get(1));
      Flood.send(sink, "gone", 0, Flood.size(5000));
      sink.drain();
      sink.tombstone("gone");

      nodes.get(1).launch();
      triples.addAll(Flood.send(sink, "zoo", 60_000, 60_000 + Flood.size(20_000)));
      nodes.get(1).awaitReady();
      Flood.assertRecovers(sink, "zoo", triples);
      sink.assertHolds("gone");
      Row keyspace =
          site.db()
              .run(
                  "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?",
                  sink.name)
              .one();
      assertThat(keyspace.getMap(0, String.class, String.class)).containsValue("3");
    } finally {
      nodes.forEach(CassandraNode::close);
    }
  }
}
