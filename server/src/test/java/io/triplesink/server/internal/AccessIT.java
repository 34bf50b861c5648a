package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.ANY_PORT;
import static io.triplesink.server.internal.Fixture.SERVER;
import static io.triplesink.server.internal.Fixture.SETTINGS;
import static io.triplesink.server.internal.Fixture.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triplesink.server.serve.GraphServer;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessIT {
  @ParameterizedTest
  @CsvSource({
    "localhost:8080, 200",
    "[::1], 200",
    "other.example, 403",
    "localhost.example, 403",
    "127.0.0.1.example, 403"
  })
  void onlyALoopbackHostHeaderIsAnswered(String host, int status) throws Exception {
    try (Socket socket = new Socket(SERVER.address().getHost(), SERVER.address().getPort())) {
      String request =
          "GET /collections HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + status);
    }
  }

  @Test
  void tokenGuardsAllThatTellsOfTheGraph() throws Exception {
    try (GraphServer server = GraphServer.start(SETTINGS, ANY_PORT, "s3cret")) {
      String root = server.address().toString();
      for (String path :
          new String[] {
            "collections",
            "collections/zoo/triples",
            "collections/zoo/sparql?query=ASK%7B%7D",
            "metrics"
          }) {
        assertThat(get(root + path).status()).isEqualTo(401);
        assertThat(get(root + path, "Authorization", "Bearer s3cre").status()).isEqualTo(401);
        assertThat(get(root + path, "Authorization", "Bearer s3cret").status()).isEqualTo(200);
      }
      assertThat(
              Fixture.post(root + "collections/zoo/neighbourhood", "application/json", "{}")
                  .status())
          .isEqualTo(401);
      assertThat(get(root + "health").status()).isEqualTo(200);
    }
  }

  @Test
  void refusesToStartUnguardedOrOnATakenPort() {
    InetSocketAddress taken = new InetSocketAddress("127.0.0.1", SERVER.address().getPort());

    assertThatThrownBy(() -> GraphServer.start(SETTINGS, new InetSocketAddress("0.0.0.0", 0), null))
        .hasMessageContaining("needs a bearer token");
    assertThatThrownBy(() -> GraphServer.start(SETTINGS, ANY_PORT, ""))
        .hasMessageContaining("the bearer token must be");
    assertThatThrownBy(() -> GraphServer.start(SETTINGS, taken, null))
        .hasMessageStartingWith("cannot listen on 127.0.0.1:" + taken.getPort() + ": ");
  }
}
