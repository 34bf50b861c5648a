package io.triplesink.graph;

import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.graph.testing.Database;

/** The one Cassandra of this module's tests. It ends with their JVM. */
public final class Shared {
  public static final CassandraNode NODE =
      new CassandraNode(Database.folder("cassandra"), Releases.CURRENT, Ports.free()).disposable();
  public static final Database DB = start();

  private Shared() {}

  private static Database start() {
    NODE.start();
    return Database.crowded(NODE.address());
  }
}
