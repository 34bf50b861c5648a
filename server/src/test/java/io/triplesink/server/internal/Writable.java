package io.triplesink.server.internal;

import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Serving;

/** A server that takes writes to the sharded keyspace, on loopback and with no tokens. */
final class Writable {
  static final Serving WRITES = new Serving(Serving.USUAL.timeout(), true);
  static final GraphServer SERVER =
      GraphServer.start(Fixture.Sharded.SETTINGS, Fixture.ANY_PORT, null, WRITES);

  private Writable() {}

  static String at(String collection, String route) {
    return SERVER.address() + "collections/" + collection + "/" + route;
  }

  /** Posts JSON that is written with single quotes. */
  static Fixture.Answer post(String address, String json, String... headers) throws Exception {
    return Fixture.post(address, "application/json", json.replace('\'', '"'), headers);
  }
}
