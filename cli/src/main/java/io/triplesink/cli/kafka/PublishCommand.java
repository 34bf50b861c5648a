package io.triplesink.cli.kafka;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.cli.input.Input;
import io.triplesink.cli.input.InputOptions;
import io.triplesink.cli.input.SourceOptions;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code triplesink publish}. */
@Command(name = "publish", description = "Sends files, or a tombstone, to Kafka.")
public final class PublishCommand implements Runnable {
  @Parameters(
      paramLabel = "FILE",
      description = "Files of triples, plain or compressed. Default: standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--topic",
      paramLabel = "T",
      required = true,
      description = "The topic to send to.")
  private String topic = "";

  @Option(
      names = "--tombstone",
      paramLabel = "C",
      description = "Delete this collection, after any files. With --source, retract only that.")
  private @Nullable String tombstone;

  @Option(
      names = "--wait",
      description =
          "Return once each connector that reads the topic has committed the records, and fail if one refused any.")
  private boolean await;

  @Mixin private KafkaOptions kafka = new KafkaOptions();
  @Mixin private InputOptions input = new InputOptions();
  @Mixin private SourceOptions attribution = new SourceOptions();

  @Override
  public void run() {
    if (tombstone != null) {
      Keys.check(tombstone);
    }
    Optional<String> source = attribution.source();
    if (tombstone != null && attribution.replaces()) {
      throw new IllegalArgumentException("give either --replace or --tombstone, not both");
    }
    List<Input> inputs = input.inputs(files.isEmpty() && tombstone == null ? List.of("-") : files);
    String collection = input.collection().orElse(requireNonNullElse(tombstone, "default"));
    try (Publisher publisher = new Publisher(kafka.settings(), topic, collection)) {
      if (attribution.replaces()) {
        replace(inputs, publisher);
      } else {
        inputs.forEach(each -> publisher.send(each, input.collection(), source));
      }
      if (tombstone != null) {
        publisher.sendTombstone(tombstone, source);
      }
      long sent = publisher.flush();
      Terminal.print("Sent %s to topic %s.", Printable.count(sent, "record"), topic);
      if (await && sent > 0) {
        Terminal.print("Committed by connector %s.", String.join(" and ", publisher.awaitCommit()));
      }
    }
  }

  private void replace(List<Input> inputs, Publisher publisher) {
    try (NextVersion version = new NextVersion(attribution.given())) {
      inputs.forEach(version::add);
      version.send(publisher, input.collection());
    } catch (IOException | UncheckedIOException e) {
      throw new Failure("cannot keep the records in a temporary file: " + e.getMessage(), e);
    }
  }
}
