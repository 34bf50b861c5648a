package io.triplesink.server.internal.http;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty on one port. It binds at once, so that a port in use is the first failure reported. */
public final class Listener implements AutoCloseable {
  private static final int THREADS = 220;

  /** Off the whole second, as it would fail a 504 that is being written just then. */
  private static final Duration SILENCE = Duration.ofMillis(30_370);

  private final Server jetty = new Server(new QueuedThreadPool(THREADS));
  private final Access access;
  private final ServerConnector connector;
  private final URI address;

  public Listener(InetSocketAddress address, Map<String, Grant> tokens, boolean writes) {
    access = new Access(address, tokens, writes);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(Call.MOST_HEADER_BYTES);
    // Paths are matched undecoded and never name a file, so no encoding is ambiguous here.
    http.setUriCompliance(
        UriCompliance.UNSAFE.without("names", UriCompliance.Violation.BAD_UTF8_ENCODING));
    connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(1024);
    connector.setIdleTimeout(SILENCE.toMillis());
    jetty.addConnector(connector);
    String host = HostPort.normalizeHost(address.getHostString());
    try {
      connector.open();
    } catch (IOException e) {
      String why = requireNonNullElse(e.getCause(), e).getMessage();
      throw new UncheckedIOException(
          "cannot listen on %s:%d: %s".formatted(host, address.getPort(), why), e);
    }
    this.address = URI.create("http://" + host + ":" + connector.getLocalPort() + "/");
  }

  public void serve(List<Route> routes, long clientBytes) {
    Clients clients = new Clients(clientBytes);
    Router router = new Router(access, clients, routes);
    connector.addEventListener(clients);
    jetty.setHandler(router);
    jetty.setErrorHandler(router::handleError);
    LifeCycle.start(jetty);
  }

  public URI address() {
    return address;
  }

  @Override
  public void close() {
    LifeCycle.stop(jetty);
    connector.close();
  }
}
