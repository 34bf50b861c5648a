package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.ANY_PORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.internal.Fixture.Sharded;
import io.triplesink.server.serve.GraphServer;
import io.triplesink.server.serve.Permit;
import io.triplesink.server.serve.Serving;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

@Tag("slow")
class ExplorerSearchIT extends BrowserTests {
  @Test
  void newcomerFindsAnEntityFollowsItAndSeesWhoSaidWhat() throws IOException {
    open(Sharded.SERVER, "collection=coast");
    assertThat(browser.switchTo().activeElement().getDomAttribute("id")).isEqualTo("words");
    assertThat(text("figures")).contains("4 triples", "2 sources", "eats").doesNotContain("run");
    screenshot("opening");

    submit("words", "Otter se");
    screenshot("search");
    click(By.linkText("sea otter"));
    assertThat(rows())
        .hasSize(3)
        .contains("orca eats sea otter survey-2024")
        .anyMatch(row -> row.matches("sea otter eats urchins (field-guide ?|survey-2024 ?){2}"));
    screenshot("sources");

    click(By.linkText("field-guide"));
    assertThat(rows()).hasSize(3).allMatch(row -> row.contains("field-guide"));
    assertThat(browser.findElement(By.id("source")).getDomProperty("value"))
        .isEqualTo("field-guide");
  }

  @Test
  void curatorDeniesMergesAndUndoes() throws Exception {
    Writable.post(
        Writable.at("curated", "changes?source=d"),
        "[['IBM','makes','chips'],['I.B.M.','founded in','1912']]");
    open(Writable.SERVER, "collection=curated&about=I.B.M.");
    click(By.cssSelector("#merging summary"));
    browser.findElement(By.id("main")).sendKeys("IBM\n");
    await().ignoreExceptions().until(() -> rows().size() == 2);
    screenshot("merged");
    browser.findElement(By.xpath("//tr[contains(., '1912')]//button")).click();
    await().ignoreExceptions().until(() -> rows().equals(List.of("IBM makes chips d Deny")));

    click(By.id("corrections"));
    assertThat(rows())
        .containsExactly(
            "I.B.M. is another name for IBM curator Undo",
            "IBM denied: founded in 1912 curator Undo");
    screenshot("corrections");
    browser.findElement(By.xpath("//tr[contains(., '1912')]//button")).click();
    await().ignoreExceptions().until(() -> rows().size() == 1);
    open(Writable.SERVER, "collection=curated");
    assertThat(rows()).hasSize(2);
    open(Sharded.SERVER, "collection=curated");
    assertThat(browser.findElements(By.cssSelector("td button"))).isEmpty();
  }

  @Test
  void figuresLeadToTheSourcesAndExpandedTriplesAreCited() {
    open(Sharded.SERVER, "collection=coast");
    click(By.linkText("2 sources"));
    assertThat(rows())
        .containsExactlyInAnyOrder("field-guide Narrow to it", "survey-2024 Narrow to it");

    open(Sharded.SERVER, "collection=coast&s=orca");
    clickNode("sea otter");
    assertThat(rows()).contains("sea otter lives in kelp forests field-guide");
  }

  @Test
  void cutListLeadsToTheRestAndMarkupInASourceStaysText() {
    Triple fact = new Triple("otter", "eats", "clams");
    for (int i = 0; i < 7; i++) {
      Sharded.GRAPH.sources("agreed").insertAll("<img src=" + i + ">", List.of(fact));
    }
    Sharded.GRAPH.insert("agreed", "otter", "is", "shy");
    open(Sharded.SERVER, "collection=agreed");
    assertThat(rows()).contains("otter is shy none");
    assertThat(browser.findElements(By.cssSelector("td .chip"))).hasSize(5);

    click(By.linkText("and more"));
    assertThat(browser.findElements(By.cssSelector("td .chip"))).hasSize(7);
    assertThat(browser.findElements(By.cssSelector("main img"))).isEmpty();
  }

  @Test
  void factShowsItsClaimsAndTheViewCanBeNarrowed() throws IOException {
    Triple diet = new Triple("otter", "eats", "clams");
    Sources sources = Sharded.GRAPH.sources("rumours");
    sources.insertAll(
        "guide/1",
        Map.of(
            diet,
            ClaimProperties.parse(
                "{\"confidence\": 0.9, \"evidence\": \"<b>Seen</b> cracking them.\"}")));
    sources.insertAll(
        "blog",
        Map.of(
            diet,
            ClaimProperties.NONE,
            new Triple("otter", "eats", "sharks"),
            ClaimProperties.parse("{\"confidence\": 0.1}")));
    open(Sharded.SERVER, "collection=rumours");
    assertThat(rows())
        .contains(
            "otter eats clams blogguide/1 confidence 0.9 evidence <b>Seen</b> cracking them.");

    click(By.cssSelector("#narrowing summary"));
    submit("where", "confidence<0.5");
    assertThat(rows()).containsExactly("otter eats sharks blog confidence 0.1");
    click(By.cssSelector("#chosen button"));
    submit("only", "guide/*");
    assertThat(text("figures")).contains("1 triple", "1 source");
    screenshot("narrowed");
    click(By.linkText("otter"));
    assertThat(rows()).singleElement().asString().doesNotContain("blog");
    submit("source", "blog");
    assertThat(rows()).isEmpty();
  }

  @Test
  void questionGivesRankedFactsWithTheirDocuments() throws IOException {
    open(Sharded.SERVER, "collection=coast");
    submit("words", "What does the prey of the orca eat?");

    assertThat(rows().get(0)).isEqualTo("orca eats sea otter survey-2024");
    assertThat(text("cited")).startsWith("Best documents: survey-2024");
    screenshot("question");
  }

  @Test
  void awkwardCellsAndSourcesCanBeToldApartAndFollowed() {
    String folder = "https://example.org/reports/2024/quarterly/".repeat(3);
    Sharded.GRAPH
        .sources("awkward")
        .insertAll(folder + "a.pdf", List.of(new Triple("long", "is", "海".repeat(30_000))));
    Sharded.GRAPH
        .sources("awkward")
        .insertAll(folder + "b.pdf", List.of(new Triple("unseen", "is", "\u200b")));
    for (String cell : List.of("海海海", "u{200b}")) {
      open(Sharded.SERVER, "collection=awkward");
      assertThat(String.join(" ", rows())).contains("/a.pdf", "/b.pdf");
      click(By.partialLinkText(cell));
      assertThat(rows()).hasSize(1);
    }
    open(
        Sharded.SERVER,
        "collection=coast&query=" + Fixture.encode("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }"));
    click(By.linkText("survey-2024"));
    assertThat(rows()).hasSize(2);
  }

  @Test
  void eachViewKeepsItsOwnScrollPosition() {
    Sharded.GRAPH.insertAll(
        "tall", IntStream.range(0, 50).mapToObj(i -> new Triple("s" + i, "is", "tall")).toList());
    String top = "return document.querySelector('.scroll').scrollTop";
    open(Sharded.SERVER, "collection=tall");
    click(By.cssSelector("tr:last-child td:nth-child(2) a"));
    assertThat(browser.executeScript(top)).isEqualTo(0L);

    browser.navigate().back();
    await().until(() -> ((Number) browser.executeScript(top)).intValue() > 500);
  }

  @Test
  void longestListOfMatchesSaysThatItIsNotAll() {
    Sharded.GRAPH.insertAll(
        "crowd",
        IntStream.range(0, 101).mapToObj(i -> new Triple("otter " + i, "is", "shy")).toList());
    open(Sharded.SERVER, "collection=crowd&words=otter");
    assertThat(text("status")).isEqualTo("20 results, and more remain");

    click(By.id("more"));
    assertThat(text("status")).isEqualTo("100 results, and there may be more: add a word");
  }

  @Test
  void saysWhatToRunWithoutAnIndexOrSources() throws IOException {
    open(Fixture.SERVER, "collection=zoo");
    assertThat(text("figures"))
        .contains("6 triples", "triplesink index --keyspace served", "--to sharded");
    screenshot("no-index");

    submit("words", "otter");
    assertThat(text("error")).contains("triplesink index --keyspace served");
  }

  @Test
  void tenantSeesOnlyItsOwnKeyspaces() {
    Sharded.GRAPH.createSchema();
    try (GraphServer server =
        GraphServer.startForTenants(
            Map.of("cassandra.contact.points", Fixture.NODE.address()),
            ANY_PORT,
            null,
            Map.of("one", Permit.of("served"), "both", Permit.of("served", "sharded")),
            Serving.USUAL)) {
      browser.get(server.address() + "keyspaces/sharded/");
      settle();
      assertThat(text("error")).isEmpty();
      submit("token", "one");
      assertThat(text("error")).contains("does not open this keyspace");

      submit("token", "both");
      click(By.xpath("//option[@value='coast']"));
      assertThat(text("status")).isEqualTo("4 triples");
      click(By.xpath("//option[@value='served']"));
      click(By.xpath("//option[@value='zoo']"));
      assertThat(text("status")).isEqualTo("6 triples");
      browser.findElement(By.id("sign-out")).click();
      await().ignoreExceptions().until(() -> browser.findElement(By.id("token")).isDisplayed());
      assertThat(browser.findElements(By.cssSelector("option"))).isEmpty();
    }
  }

  private static List<String> rows() {
    return browser.findElements(By.cssSelector("tr:has(td)")).stream()
        .map(row -> row.getText().replaceAll("\\s+", " "))
        .toList();
  }
}
