package io.triplesink.server.internal;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triplesink.server.serve.GraphServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Drives the explorer in headless Chromium, and leaves screenshots in {@code target}. */
abstract class BrowserTests {
  private static final By SETTLED =
      By.cssSelector("body:not(:has([aria-busy=true])) main[aria-busy=false]");

  static ChromeDriver browser;

  @BeforeAll
  static void openBrowser() {
    Optional<Path> chromium = Fixture.onPath("chromium");
    Optional<Path> driver = Fixture.onPath("chromedriver");
    assumeTrue(chromium.isPresent() && driver.isPresent(), "chromium or chromedriver is absent");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get().toFile())
            .addArguments("--headless", "--disable-gpu", "--disable-quic", "--window-size=1400,960")
            .addArguments("--disable-background-networking", "--disable-component-update");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.get().toFile()).build(),
            options);
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  static void open(GraphServer server, String fragment) {
    browser.get("about:blank");
    browser.get(server.address() + "#" + fragment);
    settle();
  }

  static void submit(String field, String value) {
    browser.findElement(By.id(field)).clear();
    browser.findElement(By.id(field)).sendKeys(value);
    click(By.cssSelector("form:has(#" + field + ") .primary"));
  }

  static void click(By target) {
    browser.findElement(target).click();
    settle();
  }

  /** Nodes are painted on a canvas, so only the graph library knows where one is. */
  static void clickNode(String cell) {
    List<?> at =
        (List<?>)
            browser.executeScript(
                """
                const box = document.getElementById('drawing');
                const { x, y } = box._cyreg.cy.getElementById('node ' + arguments[0]).renderedPosition();
                const { left, top } = box.getBoundingClientRect();
                return [left + x, top + y];
                """,
                cell);
    String before = browser.getCurrentUrl();
    new Actions(browser)
        .moveToLocation(((Number) at.get(0)).intValue(), ((Number) at.get(1)).intValue())
        .click()
        .perform();
    await().until(() -> !before.equals(browser.getCurrentUrl()));
    settle();
  }

  static void settle() {
    await()
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofMinutes(1))
        .until(() -> !browser.findElements(SETTLED).isEmpty());
  }

  static List<String> cells() {
    return browser.findElements(By.cssSelector("td a")).stream().map(WebElement::getText).toList();
  }

  static String text(String id) {
    return browser.findElement(By.id(id)).getText();
  }

  static void screenshot(String name) throws IOException {
    Path file = Fixture.HOME.resolve("server/target/" + name + ".png");
    Files.write(file, browser.getScreenshotAs(OutputType.BYTES));
  }
}
