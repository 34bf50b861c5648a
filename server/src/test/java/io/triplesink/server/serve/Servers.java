package io.triplesink.server.serve;

import io.triplesink.graph.GraphSettings;
import io.triplesink.server.internal.http.Route;
import io.triplesink.server.internal.limit.Limits;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** What tests need of a server, and other modules do not. */
public final class Servers {
  private static final Limits USUAL = Limits.DEFAULT;

  private Servers() {}

  public static GraphServer withTimeLimit(GraphSettings settings, Duration time) {
    return start(settings, new Limits(time, USUAL.heapBytes(), USUAL.clientBytes()));
  }

  /** A server whose queries may add this much to what this JVM holds now. */
  public static GraphServer withSpareMemory(GraphSettings settings, long bytes) {
    System.gc();
    long held = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    return start(settings, new Limits(USUAL.time(), held + bytes, USUAL.clientBytes()));
  }

  public static GraphServer withClientMemory(GraphSettings settings, long bytes) {
    return start(settings, new Limits(USUAL.time(), USUAL.heapBytes(), bytes));
  }

  private static GraphServer start(GraphSettings settings, Limits limits) {
    return GraphServer.start(settings, new InetSocketAddress("127.0.0.1", 0), null, limits, false);
  }

  public static List<Route> routes(GraphServer server) {
    return server.routes();
  }
}
