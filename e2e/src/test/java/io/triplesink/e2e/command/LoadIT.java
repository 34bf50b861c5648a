package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Triples.of;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.testing.Database;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code load} says is what it did. */
class LoadIT {
  private static final String KEYSPACE = Database.newName();

  private final Cli cli = Cli.on(DB, KEYSPACE);
  @TempDir private Path folder;

  /** A load that creates the keyspace has more to say. */
  @BeforeAll
  static void createKeyspace() {
    DB.graph(KEYSPACE).createSchema();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      huge.ttl.gz | <urn:s> <urn:p> ' | ' .
      huge.rdf.gz | <x:T xmlns:x='urn:x:'><x:p> | </x:p></x:T>
      """)
  @Tag("slow")
  void literalOf400MbMeetsTheStatedLimit(String name, String before, String after)
      throws Exception {
    Path file = folder.resolve(name);
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(gzip(before));
      byte[] part = gzip("a".repeat(1 << 20));
      for (int i = 0; i < 400; i++) {
        out.write(part);
      }
      out.write(gzip(after));
    }
    Cli.Result result = cli.forked().run("load", file);
    assertThat(result.err()).hasLineCount(1).contains(name, "16 MiB");
    assertThat(result.exit()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"gz,gz", "bz2,bzip2", "xz,xz", "zst,zstd"})
  void everyMemberIsReadAndACutOneFails(String extension, String kind) throws Exception {
    byte[] second = packed(kind, "<urn:a> <urn:b> <urn:d> .\n");
    for (int length : List.of(1, 5, second.length - 1, second.length)) {
      Path file = folder.resolve("two.nt." + extension);
      Files.write(file, packed(kind, "<urn:a> <urn:b> <urn:c> .\n"));
      Files.write(file, Arrays.copyOf(second, length), StandardOpenOption.APPEND);
      Cli.Result result = cli.run("load", file);
      if (length == second.length) {
        assertThat(result.ok()).startsWith("Loaded 2 triples");
      } else {
        assertThat(result.exit()).as("cut after %d bytes", length).isOne();
        assertThat(result.err()).hasLineCount(1).contains("cannot read " + file);
      }
    }
  }

  @Test
  void emptyFilesAmongOthersAreNoError() throws Exception {
    Cli.Result result =
        cli.run("load", file("a.rdf", ""), file("b.jsonld.gz", ""), file("c.json", "[[1,2,3]]"));
    assertThat(result.ok()).startsWith("Loaded 1 triple ");
  }

  @Test
  void filesThatShareALabelAreWarnedOfOrKeptApart() throws Exception {
    Path a = file("a.nt", "_:b0 <urn:street> \"Mill Lane\" .\n_:b0 <urn:street> \"1\" .");
    Path b = file("b.json", "[[\"_:b0\", \"urn:street\", \"Quay Road\"]]");

    assertThat(cli.run("load", a, b, "--collection", "one").err())
        .contains("\"_:b0\"", "--blank-nodes file");
    assertThat(cli.run("load", a, b, "--collection", "one", "--blank-nodes", "shared").err())
        .isEmpty();
    for (int time = 0; time < 2; time++) {
      assertThat(cli.run("load", a, b, "--collection", "two", "--blank-nodes", "file").err())
          .isEmpty();
    }
    assertThat(subjects("one")).containsExactly("_:b0");
    assertThat(subjects("two")).hasSize(2);
  }

  @Test
  void tableIsMappedTrimmedAndExportedForASpreadsheet() throws Exception {
    Path file = file("zoo.csv", "Food;Who;Predicate\n\"=clams\nraw\"; otter ;eats\n");
    cli.run("load", file, "--field=subject=who", "--field=object=1", "--trim", "--collection=csv")
        .ok();

    Cli.Result export = cli.run("query", "csv", "--format", "csv");
    assertThat(export.ok())
        .isEqualTo("subject,predicate,object\n\"otter\",\"eats\",\"'=clams\nraw\"\n");
    assertThat(export.err()).startsWith("Altered 1 cell");
    assertThat(cli.run("load", file, "--field", "subjet=1").exit()).isEqualTo(2);
  }

  @Test
  void repeatedTripleIsCountedOnce() throws Exception {
    assertThat(cli.typing("[[1,2,3],[12,3,4],[1,23,4]]\n[[1,2,3]]").run("load", "-").ok())
        .startsWith("Loaded 3 triples")
        .contains("not counting 1 repeat");
  }

  @Test
  void collectionThatLosesToTheFileIsWarnedOf() throws Exception {
    Cli.Result result =
        cli.typing("{\"collection\":\"farm\",\"triples\":[[1,2,3]]}\n[[4,5,6]]")
            .run("load", "-", "--collection", "zoo");
    assertThat(result.ok()).startsWith("Loaded 2 triples");
    assertThat(result.err()).contains("\"farm\"", "--collection");
    DB.assertHolds(KEYSPACE, FOUR, "farm", List.of(of("1 2 3")));
  }

  private Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private static List<String> subjects(String collection) {
    return DB.graph(KEYSPACE)
        .find(collection, TriplePattern.ANY)
        .map(Triple::s)
        .distinct()
        .toList();
  }

  private static byte[] gzip(String text) throws IOException {
    return packed("gz", text);
  }

  private static byte[] packed(String kind, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(kind, bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
