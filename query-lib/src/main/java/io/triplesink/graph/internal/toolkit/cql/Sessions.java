package io.triplesink.graph.internal.toolkit.cql;

import static io.triplesink.graph.failure.Failures.refusal;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.typesafe.config.ConfigFactory;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/** Opens a driver session from settings. */
public final class Sessions {
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("basic.load-balancing-policy.class", "DcInferringLoadBalancingPolicy"),
          Map.entry("basic.request.timeout", "15 seconds"),
          Map.entry("advanced.connection.init-query-timeout", "10 seconds"),
          Map.entry("advanced.control-connection.timeout", "10 seconds"),
          Map.entry("advanced.metadata.schema.request-timeout", "15 seconds"),
          Map.entry("advanced.metadata.schema.debouncer.window", "50 milliseconds"),
          Map.entry("advanced.reconnection-policy.max-delay", "4 seconds"),
          Map.entry("advanced.session-leak.threshold", "0"),
          Map.entry("advanced.netty.daemon", "true"),
          Map.entry("advanced.netty.io-group.shutdown.quiet-period", "0"),
          Map.entry("advanced.netty.admin-group.shutdown.quiet-period", "0"));

  private static final String TLS = "advanced.ssl-engine-factory.";

  private Sessions() {}

  public static CqlSession open(Settings settings) {
    Map<String, String> options = new HashMap<>(DEFAULTS);
    TlsOptions.from(settings).forEach((name, value) -> options.put(TLS + name, value));
    Properties prefixed = new Properties();
    options.forEach((name, value) -> prefixed.put(StoreSettings.DRIVER_PREFIX + name, value));
    settings.values().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(StoreSettings.DRIVER_PREFIX))
        .forEach(entry -> prefixed.put(entry.getKey(), entry.getValue()));
    String config = ConfigFactory.parseProperties(prefixed).root().render();
    CqlSessionBuilder builder =
        ReconnectingContext.sessionBuilder()
            .withClassLoader(CqlSession.class.getClassLoader())
            .withApplicationName("TripleSink")
            .withConfigLoader(DriverConfigLoader.fromString(config))
            .addContactPoints(settings.get(StoreSettings.CONTACT_POINTS));
    String datacenter = settings.get(StoreSettings.DATACENTER);
    if (!datacenter.isEmpty()) {
      builder.withLocalDatacenter(datacenter);
    }
    String username = settings.get(StoreSettings.USERNAME);
    if (!username.isEmpty()) {
      String password = settings.get(StoreSettings.PASSWORD);
      if (password.isEmpty()) {
        throw new GraphException("cassandra.username is set, but cassandra.password is not");
      }
      builder.withAuthCredentials(username, password);
    }

    CqlSession session = connect(builder);
    checkDatacenter(session, datacenter);
    return session;
  }

  private static CqlSession connect(CqlSessionBuilder builder) {
    CompletableFuture<CqlSession> opening = builder.buildAsync().toCompletableFuture();
    try {
      return Futures.await(opening);
    } catch (RuntimeException e) {
      // After an interruption the session may still open, with no one left to close it.
      var unused = opening.thenAccept(CqlSession::closeAsync);
      throw e;
    }
  }

  /** The driver would otherwise report a misspelt datacenter as an outage, for ever. */
  private static void checkDatacenter(CqlSession session, String datacenter) {
    List<String> known =
        session.getMetadata().getNodes().values().stream()
            .map(node -> String.valueOf(node.getDatacenter()))
            .distinct()
            .toList();
    if (!datacenter.isEmpty() && !known.contains(datacenter)) {
      session.close();
      throw refusal(
          "cassandra.local.datacenter is %s, but the cluster has %s",
          Printable.quoted(datacenter), known);
    }
  }
}
