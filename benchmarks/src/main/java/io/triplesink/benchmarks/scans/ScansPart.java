package io.triplesink.benchmarks.scans;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.race.Race;
import io.triplesink.benchmarks.race.Standings;
import io.triplesink.benchmarks.race.Trial;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Writing a whole collection to files, beside DSBulk, from each layout. */
public final class ScansPart implements Part {
  private static final String DSBULK = "DSBulk";
  private static final String QUERY = "query --all";
  private static final String EXPORT = "export";
  private static final String SHARDED = ", sharded";
  private static final String ROWS = "rows read for each returned";
  private static final String SCAN = "a scan";
  private static final List<Integer> PAGES = List.of(50, 1000);

  @Override
  public void measure(Rig rig, Results results) {
    Dataset data = rig.data();
    results.notes().put("data", data.name());
    try (Site four = rig.database().create(Tables.FOUR);
        Site sharded = rig.database().create(Tables.SHARDED)) {
      Map<String, Supplier<Trial>> ways = new LinkedHashMap<>();
      for (Site site : List.of(four, sharded)) {
        rig.database().settle(site.fill(data));
        String layout = site.tables() == Tables.SHARDED ? SHARDED : "";
        Unloads unloads = new Unloads(rig, site, data);
        ways.put(DSBULK + layout, unloads::dsbulk);
        ways.put(QUERY + layout, unloads::query);
        ways.put(EXPORT + layout, unloads::export);
      }
      countRows(sharded, data, results);
      // The first query leaves the shared classes.
      new Launcher(rig.folder(), four, "query", Dataset.collection(0)).run();
      Race race = new Race(rig, rig.database(), results);
      List<String> order = new ArrayList<>(ways.keySet());
      for (int run = 0; run < rig.runs(); run++) {
        order.forEach(name -> race.once(name, data.size(), requireNonNull(ways.get(name)).get()));
        Collections.reverse(order);
      }
    }
  }

  @Override
  public void report(Results results, Section section) {
    section.paragraph("Data: `" + results.note("data") + "`.");
    Standings.table(
        results,
        section,
        DSBULK,
        DSBULK,
        QUERY,
        EXPORT,
        DSBULK + SHARDED,
        QUERY + SHARDED,
        EXPORT + SHARDED);
    for (String layout : List.of("", SHARDED)) {
      section.atLeast(
          "`query --all`, against DSBulk's `unload`" + layout,
          1,
          results.ratios(QUERY + layout, DSBULK + layout, Race.RATE));
      section.atLeast(
          "`export`, against DSBulk's `unload`" + layout,
          1.5,
          results.ratios(EXPORT + layout, DSBULK + layout, Race.RATE));
    }
    section.atMost(
        "Rows read from shards for each returned, in " + SCAN, 1.5, results.median(SCAN, ROWS));
    for (int size : PAGES) {
      section.atMost("The same, in " + pages(size), 3, results.median(pages(size), ROWS));
    }
  }

  private static void countRows(Site site, Dataset data, Results results) {
    Map<String, Long> counts =
        data.triples().stream().collect(groupingBy(Triple::p, Collectors.counting()));
    String commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    RowsRead read = new RowsRead(site);
    results.add(SCAN, ROWS, read.inAScan());
    PAGES.forEach(size -> results.add(pages(size), ROWS, read.inPages(commonest, size)));
  }

  private static String pages(int size) {
    return "pages of " + Numbers.whole(size) + " of the commonest predicate";
  }
}
