package io.triplesink.cli.input;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.graph.change.Keys;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who asserts the triples that a command reads. */
public final class SourceOptions {
  @Option(
      names = "--source",
      paramLabel = "S",
      description = "The source of triples that name none, such as a document's id.")
  private @Nullable String source;

  @Option(
      names = "--replace",
      description = "Make the files' triples all that --source asserts, if none of them is bad.")
  private boolean replace;

  /** Refuses a name that no source can have. An unset shell variable must not mean every source. */
  public static Optional<String> checked(@Nullable String source) {
    if (source != null && source.isEmpty()) {
      throw new IllegalArgumentException("--source is empty: name a source, or leave it out");
    }
    Optional<String> name = Optional.ofNullable(source);
    name.ifPresent(Keys::checkSource);
    return name;
  }

  /** No record at all is what a program that fails leaves in a pipe or a file. */
  public static Failure nothingToReplaceWith() {
    return new Failure(
        "the input holds no record, so the source was not replaced. To leave it no triples, retract"
            + " it, or replace it with the JSON list []");
  }

  public Optional<String> source() {
    if (replace && source == null) {
      throw new IllegalArgumentException("--replace needs --source, to say what is replaced");
    }
    return checked(source);
  }

  public boolean replaces() {
    return replace;
  }

  /** The same, for a decoder. */
  public GivenSource given() {
    GivenSource.Role role = replace ? GivenSource.Role.PART : GivenSource.Role.FALLBACK;
    return source().map(name -> new GivenSource(role, () -> name)).orElse(GivenSource.NONE);
  }
}
