package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.SERVER;
import static io.triplesink.server.internal.Fixture.SETTINGS;
import static io.triplesink.server.internal.Fixture.encode;
import static io.triplesink.server.internal.Fixture.get;
import static io.triplesink.server.internal.Fixture.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Servers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A client that sends or reads slowly holds no thread, and only so much memory. */
@Timeout(25)
class SlowClientsIT {
  private static final String POST =
      "POST /collections/zoo/sparql HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
          + "Content-Type: application/sparql-query\r\nContent-Length: 6\r\n\r\nASK";

  private final List<Socket> sockets = new ArrayList<>();

  @AfterEach
  void hangUp() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Test
  void slowSendersBlockNobodyAndAreAnsweredInTheEnd() throws Exception {
    for (int i = 0; i < 250; i++) {
      send(SERVER, POST);
    }

    assertThat(get("health").status()).isEqualTo(200);
    assertThat(post("collections/zoo/sparql", "application/sparql-query", "ASK {}").status())
        .isEqualTo(200);
    sockets.get(0).getOutputStream().write(" {}".getBytes(UTF_8));
    assertThat(rest(sockets.get(0))).startsWith("HTTP/1.1 200");
  }

  @Test
  void senderThatHasWaitedLongestMakesRoom() throws Exception {
    try (GraphServer server = Servers.withClientMemory(SETTINGS, 1 << 20)) {
      Socket first = send(server, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n");
      assertThat(first.getInputStream().read()).isEqualTo('H');
      for (int i = 0; i < 8; i++) {
        send(server, "GET /health HTTP/1.1\r\nHost: loc");
      }

      assertThat(rest(first)).startsWith("TTP/1.1 200");
      assertThat(get(server.address() + "health").status()).isEqualTo(200);
    }
  }

  @Test
  void readerThatHasWaitedLongestMakesRoom() throws Exception {
    String query =
        "SELECT * { BIND('" + "x".repeat(50_000) + "' AS ?x) " + Queries.values("a", 300) + "}";
    String request =
        "GET /collections/zoo/sparql?query="
            + encode(query)
            + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    try (GraphServer server = Servers.withClientMemory(SETTINGS, 40 << 20)) {
      for (int i = 0; i < 3; i++) {
        assertThat(send(server, request).getInputStream().read()).isEqualTo('H');
      }

      assertThat(get(server.address() + "health").status()).isEqualTo(200);
      assertThat(rest(sockets.get(0)).length()).isLessThan(300 * 50_000);
      assertThat(rest(sockets.get(1)).length()).isGreaterThan(300 * 50_000);
      assertThat(rest(sockets.get(2)).length()).isGreaterThan(300 * 50_000);
    }
  }

  private Socket send(GraphServer server, String text) throws IOException {
    Socket socket = new Socket();
    sockets.add(socket);
    socket.setReceiveBufferSize(64 << 10);
    socket.setSoTimeout(20_000);
    socket.connect(new InetSocketAddress(server.address().getHost(), server.address().getPort()));
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  /** What arrives until the server hangs up. */
  private static String rest(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }
}
