package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.graph.testing.Database.FOUR;
import static io.triplesink.graph.testing.Database.SHARDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command on the sharded layout, and on the way there. */
@Tag("slow")
class LayoutCommandsIT {
  private static final String SHARDED_KEYSPACE = Database.newName();
  private static final String FOUR_KEYSPACE = Database.newName();
  private static final Triple LONGEST = new Triple("urn:s", "urn:p", "x".repeat(4 << 20));

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      nt     | <urn:s> <urn:p> "%s" .
      ttl    | <urn:s> <urn:p> '%s' .
      jsonl  | {"s": "urn:s", "p": "urn:p", "o": "%s"}
      csv    | s,p,o%nurn:s,urn:p,"%s"
      jsonld | {"@id": "urn:s", "urn:p": "%s"}
      rdf    | <r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><r:Description r:about='urn:s'><p xmlns='urn:'>%s</p></r:Description></r:RDF>
      """)
  void objectOfFourMebibytesLoadsOnlyIntoShards(String extension, String text) throws Exception {
    Path file = Files.writeString(folder.resolve("a." + extension), text.formatted(LONGEST.o()));

    Cli.Result sharded =
        Cli.on(DB, SHARDED_KEYSPACE)
            .run("load", file, "--layout", "sharded", "--collection", extension);
    Cli.Result four = Cli.on(DB, FOUR_KEYSPACE).run("load", file);

    assertThat(sharded.ok()).startsWith("Loaded 1 triple");
    DB.assertHolds(SHARDED_KEYSPACE, List.of("sharded_256_s"), extension, List.of(LONGEST));
    assertThat(four.exit()).isEqualTo(1);
    assertThat(four.err()).contains(file + " line ", "key limit", "--skip-bad");
  }

  @Test
  void migrationToShardsIsCutOverRolledBackAndAbandoned() throws Exception {
    String keyspace = Database.newName();
    List<Triple> triples = Triples.numbered(0, 100);
    DB.graph(keyspace).insertAll("zoo", triples);
    Set<String> tables = DB.tables(keyspace);
    Cli cli = Cli.on(DB, keyspace);

    assertThat(cli.run("migrate", "start", "--to", "sharded", "--shards", 3).ok())
        .contains("writes go to the four tables and to the layout of 3 shards");
    assertThat(cli.run("migrate", "backfill", "--threads", 2).ok()).contains("Copied 100 triples");
    DB.assertHolds(keyspace, SHARDED, "zoo", triples);
    cli.run("verify").ok();
    assertThat(cli.run("migrate", "cutover").ok()).contains("reads go to the layout of 3 shards");
    assertThat(cli.run("migrate", "abandon").err()).contains("triplesink migrate rollback");
    assertThat(cli.run("migrate", "rollback").ok()).contains("reads go to the four tables");
    assertThat(cli.run("migrate", "abandon").ok()).contains("Abandoned", "sharded_3_s");

    assertThat(DB.tables(keyspace)).isEqualTo(tables);
    DB.assertHolds(keyspace, FOUR, "zoo", triples);
  }
}
