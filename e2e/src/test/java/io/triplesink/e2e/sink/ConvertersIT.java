package io.triplesink.e2e.sink;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.e2e.harness.Shared.SITE;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.triplesink.devstack.Checkout;
import io.triplesink.devstack.ConnectWorker;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.e2e.harness.Sink;
import io.triplesink.e2e.harness.Site;
import io.triplesink.graph.testing.Database;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Records with a schema. */
@Tag("slow")
class ConvertersIT {
  private static final String AVRO = "io.apicurio.registry.utils.converter.AvroConverter";
  private static final Schema FACTS =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Facts", "fields": [
                {"name": "collection", "type": ["null", "string"]},
                {"name": "op", "type": {"type": "enum", "name": "Op", "symbols": ["INSERT", "DELETE"]}},
                {"name": "triples", "type": {"type": "array", "items":
                  {"type": "record", "name": "Fact", "fields": [
                    {"name": "s", "type": "string"},
                    {"name": "p", "type": "string"},
                    {"name": "o", "type": {"type": "int", "logicalType": "date"}}]}}}]}
              """);

  /** Apicurio's converter, in a worker that has it as a plugin. Only its registry is a stand-in. */
  @Test
  void avroRecordsInsertRemoveAndDelete() throws IOException {
    HttpServer registry = registry();
    try (ConnectWorker worker = workerWithAvro();
        Sink sink = new Site(DB, SITE.kafka(), worker, SITE.topics(), SITE.producer()).sink(1)) {
      sink.with("value.converter", AVRO)
          .with(
              "value.converter.apicurio.registry.url",
              "http://127.0.0.1:" + registry.getAddress().getPort() + "/apis/registry/v2");
      String facts = "{'collection':%s,'op':'%s','triples':[{'s':'%s','p':'born','o':19782}]}";
      sendAvro(sink, "gone", facts.formatted("null", "INSERT", "seal"));
      sendAvro(sink, "zoo", facts.formatted("null", "INSERT", "crab"));
      sendAvro(sink, "other", facts.formatted("{'string':'zoo'}", "INSERT", "otter"));
      sendAvro(sink, "zoo", facts.formatted("null", "DELETE", "crab"));
      sink.send("zoo", "not Avro");
      sink.tombstone("gone");
      sink.start().drain();

      sink.assertHolds("zoo", of("otter born 2024-02-29"));
      sink.assertHolds("gone");
      assertThat(sink.deadLetters()).hasSize(1);
    } finally {
      registry.stop(0);
    }
  }

  /** Protobuf's converters hand over such structs, with "" for a string that was not set. */
  @Test
  void structHasItsEmptyOpAndCollectionLeftOutAndItsTimesInIso8601() {
    String record =
        """
        {"schema": {"type": "struct", "fields": [
           {"field": "collection", "type": "string"}, {"field": "op", "type": "string"},
           {"field": "s", "type": "string"}, {"field": "p", "type": "string"},
           {"field": "o", "type": "%s", "name": "org.apache.kafka.connect.data.%s"}]},
         "payload": {"collection": "", "op": "", "s": "a", "p": "at", "o": %d}}
        """;
    try (Sink sink =
        SITE.sink(1).with("value.converter", "org.apache.kafka.connect.json.JsonConverter")) {
      sink.send("zoo", record.formatted("int32", "Date", -1));
      sink.send("zoo", record.formatted("int32", "Time", 3_600_000));
      sink.send("zoo", record.formatted("int64", "Timestamp", 1_709_168_461_005L));
      sink.start().drain();

      assertThat(sink.deadLetters()).isEmpty();
      sink.assertHolds(
          "zoo", of("a at 1969-12-31"), of("a at 01:00:00"), of("a at 2024-02-29T01:01:01.005Z"));
    }
  }

  /** The converter lacks the manifest that this worker finds its plugins by. */
  private static ConnectWorker workerWithAvro() throws IOException {
    Path plugins = Checkout.root().resolve("e2e/target/converters");
    try (var jar =
        FileSystems.newFileSystem(
            plugins.resolve("apicurio/manifest.jar"), Map.of("create", "true"))) {
      Files.writeString(
          Files.createDirectories(jar.getPath("META-INF/services"))
              .resolve("org.apache.kafka.connect.storage.Converter"),
          AVRO);
    }
    ConnectWorker worker =
        new ConnectWorker(
            Database.folder("avro"),
            Releases.CURRENT,
            Ports.free(),
            SITE.kafka(),
            Path.of(Site.PLUGIN + "," + plugins));
    worker.start();
    return worker;
  }

  /** It knows one schema, which refers to no other. */
  private static HttpServer registry() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/apis/registry/v2/ids/globalIds/1",
        exchange -> {
          boolean references = exchange.getRequestURI().getPath().contains("references");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write((references ? "[]" : FACTS.toString()).getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    return server;
  }

  /** A zero, the schema's number in eight bytes, and the binary form of the JSON. */
  private static void sendAvro(Sink sink, String key, String json) throws IOException {
    Object datum =
        new GenericDatumReader<>(FACTS)
            .read(null, DecoderFactory.get().jsonDecoder(FACTS, json.replace('\'', '"')));
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    value.writeBytes(ByteBuffer.allocate(9).putLong(1, 1).array());
    new GenericDatumWriter<>(FACTS)
        .write(datum, EncoderFactory.get().directBinaryEncoder(value, null));
    SITE.producer().send(new ProducerRecord<>(sink.name, key.getBytes(UTF_8), value.toByteArray()));
  }
}
