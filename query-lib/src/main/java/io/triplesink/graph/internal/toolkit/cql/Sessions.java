package io.triplesink.graph.internal.toolkit.cql;

import static io.triplesink.graph.failure.Failures.refusal;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/** Opens a driver session from settings. */
public final class Sessions {

  private Sessions() {}

  public static CqlSession open(Settings settings) {
    Properties given = new Properties();
    String tls = StoreSettings.DRIVER_PREFIX + "advanced.ssl-engine-factory.";
    TlsOptions.from(settings).forEach((name, value) -> given.put(tls + name, value));
    settings.values().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(StoreSettings.DRIVER_PREFIX))
        .forEach(entry -> given.put(entry.getKey(), entry.getValue()));
    Config defaults = ConfigFactory.parseResources(Sessions.class, "driver-defaults.conf");
    String config = ConfigFactory.parseProperties(given).withFallback(defaults).root().render();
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
