package io.triplesink.server.internal;

import static io.triplesink.server.internal.Fixture.EX;
import static io.triplesink.server.internal.Fixture.GRAPH;
import static io.triplesink.server.internal.Fixture.SERVER;
import static io.triplesink.server.internal.Fixture.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.server.serve.GraphServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

@Tag("slow")
class ExplorerIT extends BrowserTests {
  private static final String NAME = "field notes/<b>2024</b>  a";
  private static final String SCRIPT = "<script>document.title='ran'</script><img src=x>";

  @Test
  void storedMarkupStaysText() throws IOException {
    GRAPH.insertAll(NAME, List.of(new Triple("otter", "says", SCRIPT)));
    open(SERVER, "collection=zoo");
    click(By.xpath("//option[@value='" + NAME + "']"));

    assertThat(cells()).containsExactly("otter", "says", SCRIPT);
    assertThat(browser.findElements(By.cssSelector("body script, main img, body b"))).isEmpty();
    assertThat(browser.getTitle()).isEqualTo("TripleSink explorer");
    screenshot("markup");
  }

  @Test
  void clickedNodeExpandsAndTheLinkKeepsTheView() {
    open(SERVER, "collection=zoo");
    submit("s", EX + "orca");
    assertThat(cells()).containsExactly("orca", "eats", "otter");

    clickNode(EX + "otter");
    List<String> expanded = cells();
    assertThat(expanded).contains("clam", "urchin", "Sea otter");

    open(SERVER, browser.getCurrentUrl().split("#")[1]);
    assertThat(cells()).isEqualTo(expanded);
  }

  @Test
  void runsEachKindOfQueryAndExplainsEmptinessAndErrors() throws IOException {
    open(SERVER, "collection=zoo&s=nobody");
    assertThat(text("empty")).startsWith("No triple matches");
    click(By.id("sparql-tab"));

    submit("query", "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }");
    assertThat(cells()).containsExactly("6");
    submit("query", "ASK { ?s ?p ?s }");
    assertThat(text("empty")).isEqualTo("No.");
    submit(
        "query",
        "PREFIX x: <" + EX + "> CONSTRUCT { ?o x:feeds ?s } { ?s ?p ?o FILTER(?o = x:kelp) }");
    assertThat(titles()).containsExactly(EX + "kelp", EX + "feeds", EX + "urchin");
    screenshot("construct");
    submit("query", "SELECT nonsense");
    assertThat(text("error")).startsWith("query is not valid");
    screenshot("error");
  }

  @Test
  void asksForTheToken() {
    try (GraphServer server = GraphServer.start(Fixture.SETTINGS, Fixture.ANY_PORT, "s3cret")) {
      open(server, "collection=zoo");
      assertThat(cells()).isEmpty();

      submit("token", "sēcret");
      assertThat(text("error")).contains("token is missing or wrong");
      submit("token", "s3cret");
      assertThat(text("status")).isEqualTo("6 triples");
      assertThat(browser.getCurrentUrl()).doesNotContain("s3cret");
    }
  }

  /** Its screenshot is the one in the manual. */
  @Test
  void drawsEveryCellOfASmallCollection() throws IOException {
    List<Triple> coast =
        Files.readAllLines(Fixture.HOME.resolve("server/src/test/resources/coast.csv")).stream()
            .map(line -> line.replace("ex:", EX).split(","))
            .map(cells -> new Triple(cells[0], cells[1], cells[2]))
            .toList();
    Sources sources = Fixture.Sharded.GRAPH.sources("kelp coast");
    sources.insertAll("field-guide", coast.subList(0, 14));
    sources.insertAll("survey-2024", coast.subList(10, coast.size()));
    open(
        Fixture.Sharded.SERVER, "collection=" + encode("kelp coast") + "&p=" + encode(EX + "eats"));
    clickNode(EX + "SeaOtter");
    clickNode(EX + "Kelp");

    assertThat(text("status")).isEqualTo(coast.size() + " triples");
    click(By.id("fit"));
    screenshot("explorer");
  }

  @Test
  void everyMatchIsLoadedOnRequest() {
    loadEveryMatch(GRAPH, SERVER);
  }

  @Test
  void soItIsFromShards() {
    loadEveryMatch(Fixture.Sharded.GRAPH, Fixture.Sharded.SERVER);
  }

  private static void loadEveryMatch(KnowledgeGraph graph, GraphServer server) {
    List<Triple> many =
        IntStream.range(0, 1106)
            .mapToObj(i -> new Triple("s", "p", "" + i % 40 + "-" + i / 40))
            .toList();
    graph.insertAll("many", many.subList(0, 100));
    graph.insertAll("many", many);
    open(server, "collection=many&p=p");
    assertThat(text("status")).isEqualTo("50 triples, and more remain");
    click(By.id("more"));
    assertThat(text("status")).isEqualTo("250 triples, and more remain");
    click(By.id("more"));

    assertThat(text("status")).isEqualTo("1,106 triples");
    assertThat(browser.executeScript("return document.querySelectorAll('tr').length"))
        .isEqualTo(1107L);
    assertThat(browser.findElement(By.id("more")).isDisplayed()).isFalse();
  }

  @Test
  void pickerFollowsTheCollections() {
    GRAPH.insert("going", "a", "b", "c");
    open(SERVER, "collection=going");
    GRAPH.deleteCollection("going");
    GRAPH.insert("coming", "a", "b", "c");
    submit("s", "a");

    assertThat(text("empty")).startsWith("There is no collection named \"going\"");
    click(By.xpath("//option[@value='coming']"));
    assertThat(text("collection")).doesNotContain("going");
    assertThat(cells()).containsExactly("a", "b", "c");
  }

  @Test
  void collectionOutlastsAReloadThatFailed() {
    GRAPH.insert("aardvark", "a", "b", "c");
    browser.executeCdpCommand("Network.enable", Map.of());
    browser.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of("*/collections*")));
    open(SERVER, "collection=zoo");
    browser.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of()));
    assertThat(text("error")).contains("cannot be reached");

    submit("s", EX + "orca");
    assertThat(cells()).containsExactly("orca", "eats", "otter");
  }

  @Test
  void anyCellIsLookedUpByItsLinkAndAgainByTheForm() {
    List<String> odd = List.of("", " ", "two\nlines");
    odd.forEach(cell -> GRAPH.insert("odd", "s", "p", cell));
    for (int row = 0; row < odd.size(); row++) {
      open(SERVER, "collection=odd");
      click(By.cssSelector("tr:nth-child(" + (row + 2) + ") td:last-child a"));
      assertThat(titles()).containsExactly("s", "p", odd.get(row));
      click(By.cssSelector("#lookup .primary"));
      assertThat(titles()).containsExactly("s", "p", odd.get(row));
    }
  }

  @Test
  void clickedPhraseIsShownInEveryPosition() {
    GRAPH.insertAll(
        "food",
        List.of(
            new Triple("orca", "eats", "otter"),
            new Triple("otter", "eats", "clam"),
            new Triple("clam", "is", "shy")));
    open(SERVER, "collection=food&s=orca");
    click(By.linkText("otter"));

    assertThat(cells()).containsExactly("otter", "eats", "clam", "orca", "eats", "otter");
  }

  @Test
  void cellOfAResultLeadsToItsTerm() {
    List<String> triple = List.of("_:kept", "urn:says", "\"a\tb\"@ar--rtl");
    GRAPH.insert("terms", triple.get(0), triple.get(1), triple.get(2));
    for (int column = 1; column <= 3; column++) {
      open(SERVER, "collection=terms&query=" + encode("SELECT ?p ?o ?s { ?p ?o ?s }"));
      click(By.cssSelector("td:nth-child(" + column + ") a"));
      assertThat(titles()).isEqualTo(triple);
    }
  }

  @Test
  void resultsKeepEveryTripleAndRow() {
    open(
        SERVER,
        "collection=zoo&query="
            + encode("CONSTRUCT { 'otter' <urn:p> (1), <<( <urn:a> <urn:b> 'c' )>> } {}"));
    assertThat(text("status")).isEqualTo("4 triples");
    assertThat(titles()).contains("otter", "<<( <urn:a> <urn:b> \"c\" )>>");

    submit("query", "SELECT ?s ?p ?o { ?s ?p ?o VALUES ?n { 1 2 } }");
    assertThat(text("status")).isEqualTo("12 triples");
  }

  @Test
  void editedQuerySurvivesAClickAndBack() {
    open(SERVER, "collection=zoo&query=" + encode("SELECT ?s { ?s ?p ?o }"));
    browser.findElement(By.id("query")).sendKeys(" LIMIT 3");
    click(By.linkText("orca"));
    await().until(() -> browser.findElement(By.id("lookup")).isDisplayed());
    browser.navigate().back();
    await().until(() -> browser.findElement(By.id("sparql")).isDisplayed());

    assertThat(browser.findElement(By.id("query")).getDomProperty("value")).endsWith("} LIMIT 3");
  }

  @Test
  void keyboardExpandsANodeAndANarrowScreenClipsNothing() throws IOException {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    try {
      open(SERVER, "collection=zoo&s=" + encode(EX + "orca"));
      browser.findElement(By.id("fit")).sendKeys(Keys.TAB);
      new Actions(browser).sendKeys(Keys.RIGHT, Keys.RIGHT, Keys.ENTER).perform();
      settle();

      assertThat(cells()).contains("clam");
      assertThat(
              browser.executeScript(
                  "return [...document.querySelectorAll('html, .bar span')].some(box => box.scrollWidth > box.clientWidth)"))
          .isEqualTo(false);
      screenshot("narrow");
    } finally {
      browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }
  }

  @Test
  void cellsAreLabelledToldApartAndFolded() throws IOException {
    GRAPH.insertAll(
        "names",
        List.of(
            new Triple(EX + "Q1", Fixture.LABEL, "Otter"),
            new Triple(EX + "Q1", "urn:p", EX + "a/name"),
            new Triple(EX + "Q1", "urn:p", EX + "b/name"),
            new Triple(EX + "Q1", "urn:p", "long ".repeat(1000))));
    browser.manage().logs().get(LogType.BROWSER);
    open(SERVER, "collection=names&p=urn:p");

    assertThat(cells())
        .contains(EX + "a/name", EX + "b/name")
        .allMatch(cell -> cell.length() <= 200);
    assertThat(
            browser
                .executeScript(
                    "return document.getElementById('drawing')._cyreg.cy.nodes().map(node => node.data('caption')).join()")
                .toString())
        .contains("Otter", "a/name", "b/name");
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
        .noneMatch(entry -> entry.getMessage().contains("Policy"));
    screenshot("names");
    click(By.tagName("summary"));
    assertThat(text("table")).contains("long ".repeat(999));
  }

  private static List<String> titles() {
    return browser.findElements(By.cssSelector("td a")).stream()
        .map(cell -> cell.getDomAttribute("title"))
        .toList();
  }

  @Test
  void explainShowsThePlanAndWhatEachPatternRead() throws IOException {
    open(SERVER, "collection=zoo&query=");
    submit("query", "PREFIX : <" + EX + "> SELECT * { :orca :eats ?prey . ?prey :eats ?food }");
    click(By.id("explain"));

    assertThat(text("status")).startsWith("2 steps: 2 results from 2 lookups and 3 triples read");
    assertThat(text("table")).contains(":orca :eats ?prey lookup 1 1 1 1");
    assertThat(text("plan")).contains("(triple ?prey :eats ?food)");
    screenshot("explain");
  }
}
