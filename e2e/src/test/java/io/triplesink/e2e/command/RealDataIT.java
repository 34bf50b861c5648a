package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Cli;
import io.triplesink.formats.W3cSuite;
import io.triplesink.graph.model.Repair;
import io.triplesink.graph.model.Verification;
import io.triplesink.graph.testing.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.jena.atlas.io.IO;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDFBase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class RealDataIT {
  private final String keyspace = Database.newName();
  private final Cli cli = Cli.on(DB, keyspace);

  @Test
  void schemaOrgLoadsAndExportsToTheSameGraph() throws Exception {
    loadAndExport("schemaorg-30.0-current-https.nt.gz", 17_949);
  }

  @Test
  void wordNetLoadsAndExportsToTheSameGraphInASmallHeap() throws Exception {
    cli.forked();
    loadAndExport("wordnet30.nt.gz", 924_507);
    DB.run("DROP KEYSPACE " + keyspace);
  }

  private void loadAndExport(String name, int size) throws Exception {
    Path file = W3cSuite.data(name);
    cli.run("load", file, "--collection", "data").ok();
    try (Cli.Running export = cli.start("query", "data", "--all", "--format", "ntriples")) {
      assertThat(export.process().waitFor()).isZero();

      // Neither graph has blank nodes, so equal sets are equal graphs.
      Set<org.apache.jena.graph.Triple> exported = parse(export.out());
      assertThat(exported.size()).isEqualTo(size);
      assertThat(exported.equals(parse(file))).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hipporag-musique-gpt35,17039,106",
    "text2kgbench-vicuna13b,14484,1",
    "text2kgbench-alpaca13b,7455,0"
  })
  void modelExtractedEntriesAreEachStoredOrReported(String name, long distinct, long badRecords)
      throws Exception {
    Cli.Result load = cli.run("load", W3cSuite.data(name + ".jsonl.gz"), "--skip-bad");

    load.ok();
    assertThat(load.err().lines().filter(line -> line.matches(".*jsonl.gz line \\d+: triple.*")))
        .hasSize((int) badRecords);
    Verification stored = DB.graph(keyspace).verify(Repair.NONE);
    assertThat(stored.isClean()).isTrue();
    assertThat(stored.rows().values()).containsOnly(distinct);
  }

  @Test
  void wordNetMigratesAndVerifies(@TempDir Path folder) throws Exception {
    Path legacy = Files.writeString(folder.resolve("legacy.properties"), "write.mode=legacy");
    cli.forked().run("load", WordNet.partIn(folder), "--config", legacy).ok();

    assertThat(cli.run("migrate", "run").ok())
        .contains("Copied 200,000 triples", "The tables agree");
    DB.run("DROP KEYSPACE " + keyspace);
  }

  private static Set<org.apache.jena.graph.Triple> parse(Path file) {
    Set<org.apache.jena.graph.Triple> triples = new HashSet<>();
    RDFParser.source(IO.openFile(file.toString()))
        .forceLang(Lang.NTRIPLES)
        .parse(
            new StreamRDFBase() {
              @Override
              public void triple(org.apache.jena.graph.Triple triple) {
                triples.add(triple);
              }
            });
    return triples;
  }
}
