package io.triplesink.cli.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.formats.internal.api.record.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code triplesink dead-letters}. */
@Command(
    name = "dead-letters",
    description = "Lists a connector's bad records by cause, exports them, or sends them back.")
public final class DeadLettersCommand implements Runnable {
  private static final Duration FETCH_LIMIT = Duration.ofSeconds(30);

  /** A letter may be one that was too large, and grows by a third in base64. */
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(2 * Limits.RECORD_BYTES).build())
              .build());

  /** The letters of one cause, and the first of them. */
  private record Cause(long letters, String text, String place) {
    Cause plus(Cause later) {
      return new Cause(letters + later.letters, text, place);
    }
  }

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

  /** Causes that differ only in their numbers and in what they quote count as one. */
  private void list(Clients clients) {
    Map<String, Cause> causes = new LinkedHashMap<>();
    long count =
        read(
            clients,
            letter ->
                causes.merge(
                    letter.cause().split("; ", 2)[0].replaceAll("\"[^\"]*\"|'[^']*'|\\d+", ""),
                    new Cause(1, letter.cause(), letter.place()),
                    Cause::plus));
    Terminal.print("%s in topic %s.", Terminal.count(count, "dead letter"), topic);
    causes.values().stream()
        .sorted(Comparator.comparingLong(Cause::letters).reversed())
        .forEach(
            cause ->
                Terminal.print(
                    "%,7d  %s%s",
                    cause.letters(),
                    cause.text(),
                    cause.place().isEmpty() ? "" : " (first at " + cause.place() + ")"));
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
    Terminal.print("Wrote %s to %s.", Terminal.count(count, "dead letter"), file);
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
          Terminal.count(outbox.flush(), "record"),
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
    return clients.reach(topic, () -> readAll(clients, action));
  }

  private long readAll(Clients clients, Consumer<DeadLetter> action) {
    try (KafkaConsumer<byte[], byte[]> consumer = clients.consumer()) {
      Map<TopicPartition, Backlog.Span> spans = new Backlog(consumer).spans(topic);
      if (spans.isEmpty()) {
        throw new Failure("there is no " + clients.describe(topic));
      }
      consumer.assign(spans.keySet());
      consumer.seekToBeginning(spans.keySet());
      long count = 0;
      long due = System.nanoTime() + FETCH_LIMIT.toNanos();
      while (spans.entrySet().stream()
          .anyMatch(span -> consumer.position(span.getKey()) < span.getValue().end())) {
        if (System.nanoTime() - due > 0) {
          throw new TimeoutException();
        }
        for (var letter : consumer.poll(Duration.ofSeconds(1))) {
          action.accept(DeadLetter.of(letter));
          count++;
          due = System.nanoTime() + FETCH_LIMIT.toNanos();
        }
      }
      return count;
    }
  }
}
