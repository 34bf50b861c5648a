package io.triplesink.server.internal.metrics;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import io.triplesink.graph.metrics.UsualTables;
import io.triplesink.graph.model.GraphListener;
import io.triplesink.graph.model.Lookup;
import io.triplesink.server.internal.http.Refusal;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import java.time.Duration;
import org.eclipse.jetty.http.HttpStatus;

/** Counts and times lookups. */
public final class Metrics implements GraphListener {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Histogram seconds =
      Histogram.builder()
          .name("triplesink_lookup_seconds")
          .help("The time that a lookup, or one page of it, took.")
          .labelNames("pattern", "table")
          .classicOnly()
          .classicUpperBounds(.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10)
          .withoutExemplars()
          .register(registry);
  private final Counter rows = counter("lookup_rows", "Triples that lookups found.", "table");
  private final Counter errors =
      counter("lookup_errors", "Lookups that failed.", "pattern", "table");
  private final Counter slowLookups = counter("slow_lookups", "Lookups over slow.query.ms.");
  private final Counter fallbacks =
      counter("fallbacks", "Lookups that fell back to the older layout.");

  /** Starts every series at zero, since a rate cannot see a series' first increment otherwise. */
  public Metrics() {
    for (Lookup lookup : Lookup.values()) {
      for (String table : UsualTables.serving(lookup)) {
        seconds.initLabelValues(lookup.toString(), table);
        errors.initLabelValues(lookup.toString(), table);
        rows.initLabelValues(table);
      }
    }
  }

  public Route route() {
    PrometheusTextFormatWriter text = PrometheusTextFormatWriter.create();
    return Route.get(
        "/metrics",
        call -> {
          if (!call.grant().everything()) {
            throw new Refusal(
                HttpStatus.FORBIDDEN_403,
                "the metrics count every keyspace, so they need the token in TRIPLESINK_TOKEN");
          }
          return Reply.of(text.getContentType(), out -> text.write(out, registry.scrape()));
        });
  }

  @Override
  public void lookedUp(Lookup lookup, String table, int found, Duration took, boolean slow) {
    seconds.labelValues(lookup.toString(), table).observe(Unit.nanosToSeconds(took.toNanos()));
    rows.labelValues(table).inc(found);
    if (slow) {
      slowLookups.inc();
    }
  }

  @Override
  public void lookupFailed(Lookup lookup, String table) {
    errors.labelValues(lookup.toString(), table).inc();
  }

  @Override
  public void fellBack() {
    fallbacks.inc();
  }

  private Counter counter(String name, String help, String... labels) {
    return Counter.builder()
        .name("triplesink_" + name + "_total")
        .help(help)
        .labelNames(labels)
        .withoutExemplars()
        .register(registry);
  }
}
