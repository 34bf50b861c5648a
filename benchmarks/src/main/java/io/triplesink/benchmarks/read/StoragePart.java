package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.parts.Part;
import io.triplesink.benchmarks.report.Numbers;
import io.triplesink.benchmarks.report.Results;
import io.triplesink.benchmarks.report.Section;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What each table takes on disk, and its largest partition. */
public record StoragePart(Shelves shelves) implements Part {
  private static final String BYTES = "disk bytes/triple";
  private static final String ROWS = "rows of the largest partition";
  private static final String MEGABYTES = "MB of the largest partition";

  @Override
  public void measure(Rig rig, Results results) {
    Shelf shelf = shelves.get(rig, Shelf.Size.LARGE, 1);
    shelf
        .contents()
        .forEach(
            (table, contents) -> {
              double disk = (double) rig.database().diskBytes(shelf.site(), table);
              results.add(table.name(), BYTES, disk / shelf.data().size());
              results.add(table.name(), ROWS, (double) contents.largestRows());
              results.add(table.name(), MEGABYTES, contents.largestBytes() / 1e6);
            });
  }

  @Override
  public void report(Results results, Section section) {
    List<List<String>> rows = new ArrayList<>();
    Tables.FOUR.list().forEach(table -> rows.add(row(results, table, "")));
    double four =
        Tables.FOUR.list().stream().mapToDouble(table -> results.median(table.name(), BYTES)).sum();
    rows.add(List.of("**the four tables**", Numbers.rounded(four), "", ""));
    rows.add(row(results, Table.LEGACY, " (legacy), with its indexes"));
    section.table(
        List.of("Table", "Disk, bytes/triple", "Largest partition, rows", "Its cells, MB"), rows);
  }

  private static List<String> row(Results results, Table table, String remark) {
    String name = table.name();
    return List.of(
        "`" + name + "`" + remark,
        Numbers.rounded(results.median(name, BYTES)),
        Numbers.whole(results.median(name, ROWS)),
        String.format(Locale.ROOT, "%.3f", results.median(name, MEGABYTES)));
  }
}
