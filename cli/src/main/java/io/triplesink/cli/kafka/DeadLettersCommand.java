package io.triplesink.cli.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink dead-letters}. */
@Command(
    name = "dead-letters",
    description = "Lists a connector's bad records by cause, exports them, or sends them back.")
public final class DeadLettersCommand implements Runnable {

  /** A letter may be one that was too large, and grows by a third in base64. */
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(2 * Limits.RECORD_BYTES).build())
              .build());

  @Option(
      names = "--topic",
      paramLabel = "T",
      required = true,
      description = "The dead-letter topic.")
  private String topic = "";

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Write the letters to a new file, one line of JSON each, to be mended.")
  private @Nullable Path export;

  @Option(
      names = "--resend",
      paramLabel = "FILE",
      description =
          "Send an export's records back to their topics. Each keeps its place in the order.")
  private @Nullable Path resend;

  @Mixin private KafkaOptions kafka = new KafkaOptions();

  @Override
  public void run() {
    if (export != null && resend != null) {
      throw new IllegalArgumentException("give either --export or --resend, not both");
    }
    Clients clients = new Clients(kafka.settings());
    if (export != null) {
      export(clients, export);
    } else if (resend != null) {
      resend(clients, resend);
    } else {
      list(clients);
    }
  }

  private void list(Clients clients) {
    Causes causes = new Causes();
    Terminal.print(
        "%s in topic %s.", Printable.count(read(clients, causes::add), "dead letter"), topic);
    Terminal.printAll(causes.lines());
  }

  private void export(Clients clients, Path file) {
    if (file.toFile().length() > 0) {
      throw new Failure(file + " exists, and may hold mended letters: name a new file");
    }
    long count;
    try (Writer out = Files.newBufferedWriter(file)) {
      count = read(clients, letter -> Uncheck.run(() -> out.write(letter.json() + "\n")));
    } catch (IOException | UncheckedIOException e) {
      throw new Failure("cannot write " + file + ": " + e, e);
    }
    Terminal.print("Wrote %s to %s.", Printable.count(count, "dead letter"), file);
  }

  /** Reads the file twice, so that nothing is sent unless every line is right. */
  private void resend(Clients clients, Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new Failure("cannot read " + file + " twice: it is not a plain file");
    }
    Set<String> topics = new TreeSet<>();
    try (Outbox outbox = new Outbox(clients, topic)) {
      parse(file, outbox, (record, place) -> topics.add(record.topic()));
      parse(file, outbox, (record, place) -> outbox.send(record, () -> place));
      Terminal.print(
          "Sent %s back%s.",
          Printable.count(outbox.flush(), "record"),
          topics.isEmpty() ? "" : " to topic " + String.join(" and ", topics));
    }
  }

  private void parse(
      Path file, Outbox outbox, BiConsumer<ProducerRecord<byte[], byte[]>, String> action) {
    try (JsonParser parser = JSON.createParser(Files.newInputStream(file))) {
      while (true) {
        try {
          if (parser.nextToken() == null) {
            return;
          }
          String place = file + " line " + parser.currentLocation().getLineNr();
          action.accept(
              new DeadLetter(JSON.readTree(parser)).toRecord(topic, outbox::partitions), place);
        } catch (JsonProcessingException | IllegalArgumentException e) {
          String why =
              e instanceof JsonProcessingException json
                  ? json.getOriginalMessage()
                  : e.getMessage();
          throw new Failure(
              "%s line %d: %s. Nothing was sent"
                  .formatted(file, parser.currentLocation().getLineNr(), why),
              e);
        }
      }
    } catch (IOException e) {
      throw Failure.reading(file, e);
    }
  }

  /** Passes on the letters that the topic holds now, and counts them. */
  private long read(Clients clients, Consumer<DeadLetter> action) {
    return clients.reach(topic, () -> new LetterQueue(clients, topic).read(action));
  }
}
