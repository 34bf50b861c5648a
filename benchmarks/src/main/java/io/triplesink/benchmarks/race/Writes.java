package io.triplesink.benchmarks.race;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Shards;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.TableRow;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.benchmarks.rig.Worker;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** The ways of storing triples, as trials that end by reading every table back. */
public record Writes(Rig rig) {
  /** A way that runs in this JVM. */
  public BiFunction<Site, Dataset, Trial> here(BiConsumer<Site, Dataset> way) {
    return (site, data) ->
        new Trial(rig.self(), () -> way.accept(site, data), () -> check(site, data));
  }

  /** The bare driver, with as many triples gathered at a time as TripleSink's settings say. */
  public Trial bare(Site site, Dataset data) {
    return bare(site, data, gathered(site));
  }

  /** The same, with so many. */
  public BiFunction<Site, Dataset, Trial> bare(int gathered) {
    return (site, data) -> bare(site, data, gathered);
  }

  private Trial bare(Site site, Dataset data, int gathered) {
    List<Table> tables = site.tables().list();
    Function<StoredTriple, List<TableRow>> rowsOf =
        site.tables() == Tables.SHARDED
            ? new ShardedRows()::of
            : triple -> plainRows(tables, triple);
    return bare(site, Batches.of(data.rows().toList(), rowsOf, gathered), () -> check(site, data));
  }

  /** The same for the tables of TrustGraph 2.x. */
  public Trial bare(Site site, List<Quad> quads) {
    return bare(
        site, Batches.of(quads, Quad::tableRows, gathered(site)), () -> Quad.check(site, quads));
  }

  private static int gathered(Site site) {
    return new Settings(site.settings()).get(StoreSettings.BATCH_SIZE);
  }

  private Trial bare(Site site, List<List<TableRow>> batches, Runnable check) {
    return new Trial(rig.self(), () -> new BareDriver(site).send(batches), check);
  }

  /** From the resuming of a connector, whose topic has filled meanwhile, to its last write. */
  public Trial connector(Site site, Dataset data) {
    return connector(site, data, () -> check(site, data));
  }

  /** The same with several tasks, each on a partition of its own. */
  public BiFunction<Site, Dataset, Trial> tasks(int tasks) {
    return (site, data) ->
        connector(
            rig.worker().topic(site, tasks), data.size(), producing(data), () -> check(site, data));
  }

  /** One task, with a check of the caller's. */
  public Trial connector(Site site, Dataset data, Runnable check) {
    return connector(site, data.size(), producing(data), check);
  }

  /** The same, with the caller's way to produce so many triples from the start of its data. */
  public Trial connector(
      Site site, int triples, ObjIntConsumer<Worker.Sink> produce, Runnable check) {
    return connector(rig.worker().topic(site, 1), triples, produce, check);
  }

  private static ObjIntConsumer<Worker.Sink> producing(Dataset data) {
    return (sink, count) -> sink.produce(data.rows().limit(count));
  }

  private Trial connector(
      Worker.Sink sink, int triples, ObjIntConsumer<Worker.Sink> produce, Runnable check) {
    sink.register();
    for (int task = 0; task < sink.tasks(); task++) {
      produce.accept(sink, 1);
      sink.awaitWritten();
    }
    sink.pause();
    produce.accept(sink, triples);
    return new Trial(
        rig.worker().jvm(),
        () -> {
          sink.resume();
          sink.awaitWritten();
        },
        () -> {
          sink.close();
          check.run();
        });
  }

  /** Throws unless each table holds exactly the data. */
  private static void check(Site site, Dataset data) {
    if (site.tables() == Tables.SHARDED) {
      Shards.check(site, data);
    } else {
      Contents.check(site, site.tables().list(), data);
    }
  }

  private static List<TableRow> plainRows(List<Table> tables, StoredTriple triple) {
    List<String> cells = triple.cells();
    return tables.stream().map(table -> new TableRow(table, cells)).toList();
  }
}
