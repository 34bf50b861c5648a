package io.triplesink.benchmarks.data;

import io.triplesink.cli.input.Input;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Format;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Distinct triples, dealt in equal runs to one or more collections. */
public record Dataset(String name, List<Triple> triples, int collections) {
  public static Dataset generated(int size) {
    return new Dataset("generated", new SkewedTriples(size), 1);
  }

  /** The distinct triples of a file that {@code triplesink load} can read, in their order. */
  public static Dataset read(Path file) {
    String name = file.getFileName().toString();
    Format format =
        Format.ofFileName(name)
            .orElseThrow(() -> new IllegalArgumentException("cannot tell the format of " + file));
    Decoder decoder = new Decoder(new Settings(Map.of()), false);
    Origin origin = new Origin(() -> "file", name, null);
    Set<Triple> triples = new LinkedHashSet<>();
    new Input(file, format, null)
        .split(
            "Reading",
            piece -> {
              for (Entry entry :
                  decoder.decode(piece.value(), piece.contentType(), origin).entries()) {
                if (entry.change() instanceof Change.Insert insert) {
                  triples.add(insert.triple());
                }
              }
            });
    return new Dataset(name, List.copyOf(triples), 1);
  }

  public int size() {
    return triples.size();
  }

  /** At most so many triples, from the start. */
  public Dataset first(int count) {
    return new Dataset(name, triples.subList(0, Math.min(count, size())), collections);
  }

  public Dataset last(int count) {
    return new Dataset(name, triples.subList(size() - count, size()), collections);
  }

  public Dataset dealtTo(int count) {
    return new Dataset(name, triples, count);
  }

  public StoredTriple row(int index) {
    return new StoredTriple(collection(index / perCollection()), triples.get(index));
  }

  public Stream<StoredTriple> rows() {
    return IntStream.range(0, size()).mapToObj(this::row);
  }

  public static String collection(int number) {
    return "graph-" + number;
  }

  public void forEachCollection(BiConsumer<String, List<Triple>> action) {
    List<List<Triple>> runs = Chunks.of(triples, perCollection());
    for (int i = 0; i < runs.size(); i++) {
      action.accept(collection(i), runs.get(i));
    }
  }

  public Checksum checksum() {
    return rows().map(Checksum::of).reduce(Checksum.EMPTY, Checksum::plus);
  }

  private int perCollection() {
    return Math.max(1, (size() + collections - 1) / collections);
  }
}
