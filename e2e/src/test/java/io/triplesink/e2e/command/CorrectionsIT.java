package io.triplesink.e2e.command;

import static io.triplesink.e2e.harness.Shared.DB;
import static io.triplesink.graph.testing.Database.FIVE;
import static io.triplesink.graph.testing.Database.SHARDED;
import static io.triplesink.graph.testing.Triples.of;
import static org.assertj.core.api.Assertions.assertThat;

import io.triplesink.e2e.harness.Claims;
import io.triplesink.e2e.harness.Cli;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.graph.Store;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import io.triplesink.graph.settings.LayoutKind;
import io.triplesink.graph.testing.Database;
import io.triplesink.graph.testing.Triples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading, listing and exporting sources, and deleting a part of a collection. */
class CorrectionsIT {
  private static final String SOURCED = DB.create(Database.newName(), SHARDED);
  private static final String PLAIN = DB.create(Database.newName(), FIVE);

  private final String zoo = Database.newName();
  private final Cli cli = Cli.on(DB, SOURCED);
  private final Sources sources = DB.graph(SOURCED).sources(zoo);

  @TempDir private Path folder;

  @Test
  void loadReplacesASourceOnlyIfAllOfItsFilesAreGood() throws Exception {
    load("[['x','is','1'],['x','is','2']]", "--source", "a").ok();
    load("[['x','is','1']]\n{'g':'c','s':'x','p':'is','o':'9'}", "--source", "b").ok();

    String next = "[['x','is','2']]\n[['x','is','3']]";
    assertThat(load(next, "--source", "a", "--replace").ok()).contains("Replaced source \"a\"");
    Cli.Result stopped = load("[['x','is','4']]\n[['x']]", "--source", "a", "--replace");
    Cli.Result skipped =
        load("[['x']]\n[['x','is','5']]", "--source", "a", "--replace", "--skip-bad");
    load("[]", "--source", "b", "--replace").ok();

    assertThat(List.of(stopped, skipped))
        .allMatch(result -> result.exit() == 1 && result.err().contains("was not replaced"));
    Claims.assertHeld(sources, "a: x is 2", "a: x is 3", "a: x is 4", "a: x is 5", "c: x is 9");
  }

  @Test
  void loadReplacesASourceWithNothingOnlyWhenAndWhereItIsTold() throws Exception {
    Sources park = DB.graph(SOURCED).sources(zoo + "park");
    List.of(sources, park).forEach(each -> each.insertAll("a", List.of(of("x is 1"))));

    assertThat(load("", "--source", "a", "--replace").err()).contains("holds no record");
    assertThat(load("{'op':'replace','triples':[]}\n[['x']]", "--source", "a", "--replace").err())
        .contains("was not replaced");
    load("{'collection':'" + zoo + "park','triples':[]}", "--source", "a", "--replace").ok();

    Claims.assertHeld(sources, "a: x is 1");
    Claims.assertHeld(park);
  }

  @Test
  void replacementsInAFileApplyInItsOrder() throws Exception {
    String lines =
        """
        {'g':'a','triples':[['x','is','1'],['x','is','2']]}
        {'g':'a','op':'replace','triples':[['x','is','2'],['x','is','3']]}
        {'g':'b','op':'replace','triples':[['x','is','3']]}
        {'g':'a','op':'delete','s':'x','p':'is','o':'3'}
        """;

    assertThat(load(lines).ok()).contains("1 removal", "2 replacements");
    Claims.assertHeld(sources, "a: x is 2", "b: x is 3");
  }

  @Test
  void queryCitesAndExportsSources() throws Exception {
    Triple phrase = new Triple("sea otter", "eats", "\"clams\"@en");
    sources.insertAll("page 7", List.of(phrase, of("urn:x urn:is 1")));
    sources.insertAll("urn:g", List.of(phrase));
    sources.insertAll("", List.of(phrase, of("x is 2")));

    assertThat(cli.run("sources", zoo).ok().lines()).containsExactlyInAnyOrder("page 7", "urn:g");
    assertThat(cli.run("query", zoo, "-p", "eats", "--sources").ok())
        .endsWith("page 7, urn:g, (no source)\n");
    assertThat(cli.run("query", zoo, "--source", "urn:g", "--sources", "--format", "jsonl").ok())
        .hasLineCount(1)
        .endsWith("\"sources\":[\"urn:g\"]}\n");
    assertThat(cli.run("query", zoo, "-p", "eats", "--sources", "--format", "jsonl").ok())
        .endsWith("\"sources\":[\"\",\"page 7\",\"urn:g\"]}\n");
    for (String format : List.of("nquads", "csv")) {
      String export = cli.run("query", zoo, "--all", "--sources", "--format", format).ok();
      cli.typing(export).run("load", "-", "--format", format, "--collection", zoo + format).ok();
      Claims.assertHeld(
          DB.graph(SOURCED).sources(zoo + format),
          sources.claims(TriplePattern.ANY).toList(),
          List.of("page 7"));
    }
  }

  @Test
  void deleteTakesOnlyOneSourcesClaims() throws Exception {
    for (String source : List.of("a", "b", "c")) {
      sources.insertAll(source, List.of(of("x is 1"), of("y is 2")));
    }

    assertThat(cli.run("delete", zoo, "--source", "c", "--dry-run").ok()).contains("2 triples");
    assertThat(cli.typing("n\n").run("delete", zoo, "--source", "c").exit()).isOne();
    assertThat(cli.run("delete", zoo, "--source", "", "--yes").err()).contains("--source is empty");
    cli.typing("y\n").run("delete", zoo, "--source", "a").ok();
    cli.run("delete", zoo, "--source", "b", "--entity", "y", "--yes").ok();

    Claims.assertHeld(sources, "b: x is 1", "c: x is 1", "c: y is 2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deleteTakesAnEntityOrAPatternFromEveryTable(boolean sharded) throws Exception {
    String keyspace = sharded ? SOURCED : PLAIN;
    List<String> tables = sharded ? SHARDED : FIVE;
    List<Triple> triples =
        Stream.of("ann knows bo", "bo knows ann", "ann is ann", "bo ann cy", "bo is 1", "cy is 2")
            .map(Triples::of)
            .toList();
    DB.graph(keyspace).sources(zoo).insertAll(sharded ? "a" : "", triples);
    Cli here = Cli.on(DB, keyspace);

    assertThat(here.run("delete", zoo, "--entity", "ann", "--dry-run").ok())
        .containsPattern("bo +knows +ann")
        .contains("Would remove 3 triples");
    DB.assertHolds(keyspace, tables, zoo, triples);
    assertThat(here.run("delete", zoo, "--entity", "ann", "--yes").ok()).contains("3 triples");
    assertThat(here.typing("y\n").run("delete", zoo, "-p", "is").ok()).contains("2 triples");
    assertThat(here.run("delete", zoo, "-s", "", "--yes").ok()).contains("no triples to remove");

    DB.assertHolds(keyspace, tables, zoo, List.of(of("bo ann cy")));
  }

  @Test
  void deleteTakesATripleThatOnlyAnotherProgramCouldStore() throws Exception {
    FIVE.forEach(table -> DB.put(PLAIN, table, zoo, List.of(new Triple("ann", " ", "bo"))));

    Cli.on(DB, PLAIN).run("delete", zoo, "--entity", "ann", "--yes").ok();

    DB.assertHolds(PLAIN, FIVE, zoo, List.of());
  }

  @Test
  @Tag("slow")
  void sourceThatSlipsIntoAMigrationToFourTablesCanBeRetracted() throws Exception {
    String keyspace = DB.create(Database.newName(), SHARDED);
    Cli here = Cli.on(DB, keyspace);
    Store store = DB.store(keyspace);
    store.migrator().start(LayoutKind.FOUR_TABLE, 0);
    ChangeSet slipped = new ChangeSet();
    slipped.add(new Change.Insert(zoo, of("x is 1"), "a"), 5);
    store.schema().engine(store.reader().layout()).apply(slipped);

    assertThat(here.run("migrate", "backfill").err()).contains("Retract that source");
    here.run("delete", zoo, "--source", "a", "--yes").ok();
    here.run("migrate", "run").ok();
  }

  @Test
  void migrationWithNowhereToGoSaysSo() throws Exception {
    assertThat(cli.run("migrate", "run").ok()).contains("nothing to migrate", "--to");
  }

  @Test
  void layoutWithoutSourcesRefusesTheOptionAndNamesTheFix() throws Exception {
    Cli plain = Cli.on(DB, PLAIN);
    DB.graph(PLAIN).insert(zoo, "x", "is", "1");

    for (Cli.Result result :
        List.of(
            plain.typing("[]").run("load", "-", "--collection", zoo, "--source", "a", "--replace"),
            plain.run("delete", zoo, "--source", "a", "--yes"))) {
      assertThat(result.exit()).isOne();
      assertThat(result.err()).contains("--source", "--to sharded");
    }
    assertThat(plain.run("sources", zoo).err()).contains("keeps no sources");
    assertThat(plain.run("query", zoo, "--source", "a").err()).contains("keeps no sources");
    assertThat(plain.run("query", zoo, "--format", "nquads").ok()).endsWith(" \"1\" .\n");
  }

  private Cli.Result load(String lines, Object... more) throws Exception {
    Path file = Files.writeString(folder.resolve("in.jsonl"), lines.replace('\'', '"'));
    Stream<Object> usual = Stream.of("load", file, "--collection", zoo);
    return cli.run(Stream.concat(usual, Stream.of(more)).toArray());
  }
}
