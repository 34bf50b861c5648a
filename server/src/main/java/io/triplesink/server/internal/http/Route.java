package io.triplesink.server.internal.http;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What answers at a path.
 *
 * @param open whether it needs no token, because it tells nothing of the graph
 */
public record Route(String path, List<String> methods, boolean open, Function<Call, Reply> action) {
  public static Route get(String path, Function<Call, Reply> action) {
    return new Route(path, List.of("GET", "HEAD"), false, action);
  }

  public static Route getOrPost(String path, Function<Call, Reply> action) {
    return new Route(path, List.of("GET", "HEAD", "POST"), false, action);
  }

  /** This route, and the same under a keyspace's name. */
  public Stream<Route> inEveryKeyspace() {
    return Stream.of(this, new Route(Call.IN_KEYSPACE + path, methods, open, action));
  }

  public Route onlyByPost() {
    return new Route(path, List.of("POST"), open, action);
  }

  public Route withoutToken() {
    return new Route(path, methods, true, action);
  }

  public Route on(RequestPool pool) {
    return new Route(path, methods, open, call -> pool.run(() -> action.apply(call)));
  }
}
