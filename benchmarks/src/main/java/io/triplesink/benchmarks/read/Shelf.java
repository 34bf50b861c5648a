package io.triplesink.benchmarks.read;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.cli.terminal.Terminal;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A generated graph that is stored in both layouts, checked, and on disk.
 *
 * @param name says the size and the number of collections
 */
record Shelf(String name, Dataset data, Site site) {
  /** The sizes that are compared. */
  enum Size {
    SMALL("10K", 10_000),
    MEDIUM("100K", 100_000),
    LARGE("1M", 1_000_000);

    final String label;
    final int triples;

    Size(String label, int triples) {
      this.label = label;
      this.triples = triples;
    }

    String in(int collections) {
      return label + " in " + collections;
    }
  }

  static Shelf stock(Rig rig, Size size, int collections) {
    Terminal.say("%tT Storing %s", System.currentTimeMillis(), size.in(collections));
    Dataset data = Dataset.generated(rig.scaled(size.triples)).dealtTo(collections);
    Site site = rig.database().create(Tables.BOTH).fill(data);
    rig.database().settle(site);
    Contents.check(site, Tables.BOTH.list(), data);
    return new Shelf(size.in(collections), data, site);
  }

  /** Rows drawn evenly, so that a cell comes up as often as it is stored. */
  List<StoredTriple> draw(int count, int seed) {
    return new SplittableRandom(seed).ints(count, 0, data.size()).mapToObj(data::row).toList();
  }
}
