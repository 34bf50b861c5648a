package io.triplesink.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.cli.terminal.Failure;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads Kafka Connect's REST API. Its replies hold passwords, so none is ever quoted. */
final class ConnectApi {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String address;
  private final @Nullable String login;

  ConnectApi(String url) {
    URI uri = parse(url);
    this.login = uri.getUserInfo();
    this.address =
        uri.getScheme()
            + "://"
            + uri.getRawAuthority().replaceFirst(".*@", "")
            + uri.getRawPath().replaceFirst("/$", "");
  }

  /** Without the login. */
  String address() {
    return address;
  }

  String kafkaClusterId() {
    JsonNode id = get("/").path("kafka_cluster_id");
    if (!id.isTextual()) {
      throw new Failure("what answers at " + address + " is not Kafka Connect");
    }
    return id.asText();
  }

  /** Each connector's {@code info} and {@code status}, by its name. */
  JsonNode connectors() {
    return get("/connectors?expand=info&expand=status");
  }

  Map<TopicPartition, Long> committed(String connector) {
    String name = URLEncoder.encode(connector, UTF_8).replace("+", "%20");
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (JsonNode each : get("/connectors/" + name + "/offsets").path("offsets")) {
      offsets.put(
          new TopicPartition(
              each.at("/partition/kafka_topic").asText(),
              each.at("/partition/kafka_partition").asInt()),
          each.at("/offset/kafka_offset").asLong());
    }
    return offsets;
  }

  private JsonNode get(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + path));
    if (login != null) {
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    try {
      HttpResponse<String> reply =
          http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
              .get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
      if (reply.statusCode() != 200) {
        String advice =
            reply.statusCode() == 401 ? ". Give a login, as in http://user:password@host" : "";
        throw new Failure(address + path + " answered with status " + reply.statusCode() + advice);
      }
      return JSON.readTree(reply.body());
    } catch (JsonProcessingException e) {
      throw new Failure("what answers at " + address + " is not Kafka Connect", e);
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      String why =
          cause instanceof ConnectException || cause.getMessage() == null
              ? "it is not answering there"
              : cause.getMessage();
      throw new Failure("cannot reach Kafka Connect at " + address + ": " + why, e);
    }
  }

  private static URI parse(String url) {
    String expected = "--connect takes a URL such as http://127.0.0.1:8083";
    try {
      URI uri = new URI(url);
      if (uri.getHost() == null || !url.matches("https?://.*")) {
        throw new IllegalArgumentException(expected);
      }
      return uri;
    } catch (URISyntaxException quotesThePassword) {
      throw new IllegalArgumentException(expected);
    }
  }
}
