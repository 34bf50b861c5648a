package io.triplesink.cli.http;

import io.triplesink.cli.store.StoreOptions;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.GraphSettings;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Serving;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink serve}. */
@Command(name = "serve", description = "Serves lookups, SPARQL and the explorer over HTTP.")
public final class ServeCommand implements Callable<Integer> {
  private static final int LAST_PORT = 65_535;
  private static final int LONGEST_TIMEOUT = 86_400;

  @Mixin private StoreOptions options = new StoreOptions();

  @Option(
      names = "--host",
      paramLabel = "H",
      description =
          "Default: 127.0.0.1. Any address but loopback needs a token in TRIPLESINK_TOKEN.")
  private String host = "127.0.0.1";

  @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 picks a free one.")
  private int port = 8080;

  @Option(
      names = "--tenants",
      description = "Serves every keyspace that holds a graph, under /keyspaces/{keyspace}/.")
  private boolean tenants;

  @Option(
      names = "--tokens",
      paramLabel = "FILE",
      description =
          "Implies --tenants. Each line has a token, the keyspaces that it opens, any source=NAME or sourcePrefix=PREFIX that it is limited to, and write if it may.")
  private @Nullable Path tokens;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The time that a request may take, up to a day. Default: 30.")
  private long timeout = Serving.USUAL.timeout().toSeconds();

  @Option(
      names = "--writes",
      description =
          "Turns on the routes that write, for loopback with no tokens or for a token with write. They bypass the topic.")
  private boolean writes;

  @Override
  public Integer call() throws InterruptedException {
    if (timeout < 1 || timeout > LONGEST_TIMEOUT) {
      throw new IllegalArgumentException(
          "--timeout is " + timeout + ": expected 1 to " + LONGEST_TIMEOUT + " seconds");
    }
    if (port < 0 || port > LAST_PORT) {
      throw new IllegalArgumentException("--port is " + port + ": expected 0 to " + LAST_PORT);
    }
    try (GraphServer server = start(new InetSocketAddress(host, port))) {
      Terminal.print("%s", server.address());
      Terminal.say("The explorer is at that address. Ctrl-C stops the server.");
      Thread.currentThread().join();
    } catch (UncheckedIOException e) {
      throw new Failure(e.getMessage() + ". Choose another with --host or --port", e);
    }
    return 0;
  }

  private GraphServer start(InetSocketAddress address) {
    String token = StringUtils.defaultIfEmpty(System.getenv("TRIPLESINK_TOKEN"), null);
    Serving serving = new Serving(Duration.ofSeconds(timeout), writes);
    if (writes && token != null && tokens == null) {
      throw new IllegalArgumentException(
          "the token in TRIPLESINK_TOKEN only reads, so --writes needs --tokens, with a line that has the word write");
    }
    if (!tenants && tokens == null) {
      return GraphServer.start(GraphSettings.from(options.values()), address, token, serving);
    }
    return GraphServer.startForTenants(
        options.given(),
        address,
        token,
        tokens == null ? Map.of() : TokenFile.read(tokens),
        serving);
  }
}
