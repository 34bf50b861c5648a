package io.triplesink.graph.internal.schema;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.metadata.Node;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses the replicas of a new keyspace. A cluster that is still forming shows too few nodes. */
final class Replication {
  private static final Logger LOG = LoggerFactory.getLogger(Replication.class);
  private static final int DEFAULT_REPLICAS = 3;

  private Replication() {}

  /** The replication map, as CQL. */
  static String of(Settings settings, String keyspace, List<Node> local, int nodes) {
    Map<String, String> options = new LinkedHashMap<>(settings.get(StoreSettings.REPLICATION));
    if (options.isEmpty()) {
      int replicas = Math.min(DEFAULT_REPLICAS, local.size());
      String datacenter = String.valueOf(local.get(0).getDatacenter());
      if (replicas < DEFAULT_REPLICAS) {
        checkFormed(settings, keyspace, nodes);
        LOG.warn(
            "Keyspace {} gets only {}, since datacenter {} has no more nodes now. If more join, raise that with ALTER KEYSPACE, and run nodetool repair --full. To choose for yourself, set schema.replication.",
            keyspace,
            Printable.count(replicas, "replica"),
            Printable.of(datacenter));
      }
      options.put(datacenter, Integer.toString(replicas));
    }
    options.putIfAbsent("class", "NetworkTopologyStrategy");
    return options.entrySet().stream()
        .map(option -> "'" + option.getKey().replace("'", "''") + "': '" + option.getValue() + "'")
        .collect(joining(", ", "{", "}"));
  }

  private static void checkFormed(Settings settings, String keyspace, int nodes) {
    int named = Set.copyOf(settings.get(StoreSettings.CONTACT_POINTS)).size();
    if (named > nodes) {
      throw new GraphException(
          "keyspace %s is not created yet: there are %s, but the cluster has %s, so it may still be forming. If it is whole, set schema.replication."
              .formatted(
                  keyspace,
                  Printable.count(named, "contact point"),
                  Printable.count(nodes, "node")),
          null,
          true);
    }
  }
}
