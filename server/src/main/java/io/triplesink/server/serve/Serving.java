package io.triplesink.server.serve;

import io.triplesink.server.internal.limit.Limits;
import java.time.Duration;

/**
 * How a server answers.
 *
 * @param timeout the time that a request may take
 * @param writes whether the routes that write are on
 */
public record Serving(Duration timeout, boolean writes) {
  public static final Serving USUAL = new Serving(Limits.DEFAULT.time(), false);
}
