package io.triplesink.benchmarks.race;

import io.triplesink.benchmarks.data.Dataset;
import io.triplesink.benchmarks.data.StoredTriple;
import io.triplesink.benchmarks.rig.Contents;
import io.triplesink.benchmarks.rig.Launcher;
import io.triplesink.benchmarks.rig.Rig;
import io.triplesink.benchmarks.rig.Shards;
import io.triplesink.benchmarks.rig.Site;
import io.triplesink.benchmarks.rig.Table;
import io.triplesink.benchmarks.rig.TableRow;
import io.triplesink.benchmarks.rig.Tables;
import io.triplesink.benchmarks.rig.Worker;
import io.triplesink.formats.codec.NTriples;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    List<Table> tables = site.tables().list();
    Function<StoredTriple, List<TableRow>> rowsOf =
        site.tables() == Tables.SHARDED
            ? new ShardedRows()::of
            : triple -> plainRows(tables, triple);
    return bare(site, data.rows().toList(), rowsOf, () -> check(site, data));
  }

  /** The same for the tables of TrustGraph 2.x. */
  public Trial bare(Site site, List<Quad> quads) {
    return bare(site, quads, Quad::tableRows, () -> Quad.check(site, quads));
  }

  private <T> Trial bare(
      Site site, List<T> triples, Function<T, List<TableRow>> rowsOf, Runnable check) {
    int gathered = new Settings(site.settings()).get(StoreSettings.BATCH_SIZE);
    List<List<TableRow>> batches = Batches.of(triples, rowsOf, gathered);
    return new Trial(rig.self(), () -> new BareDriver(site).send(batches), check);
  }

  /** From the resuming of a connector, whose topic has filled meanwhile, to its last write. */
  public Trial connector(Site site, Dataset data) {
    return connector(site, data, () -> check(site, data));
  }

  /** The same, with a check of the caller's. */
  public Trial connector(Site site, Dataset data, Runnable check) {
    return connector(
        site, data.size(), (sink, count) -> sink.produce(data.rows().limit(count)), check);
  }

  /** The same, with the caller's way to produce so many triples from the start of its data. */
  public Trial connector(
      Site site, int triples, ObjIntConsumer<Worker.Sink> produce, Runnable check) {
    Worker.Sink sink = rig.worker().topic(site).register();
    produce.accept(sink, 1);
    sink.awaitWritten();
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

  /** From the creation of a connector, whose topic is full already, to its last write. */
  public Trial newConnector(Site site, Dataset data) {
    Worker.Sink sink = rig.worker().topic(site);
    sink.produce(data.rows());
    return new Trial(
        rig.worker().jvm(),
        () -> sink.register().awaitWritten(),
        () -> {
          sink.close();
          check(site, data);
        });
  }

  /** The whole command on a file of N-Triples, from the start of its JVM to the exit. */
  public Trial load(Site site, Dataset data) {
    Path file = rig.folder().resolve("first-" + data.size() + ".nt");
    try {
      if (Files.notExists(file)) {
        Files.write(file, data.triples().stream().map(NTriples::line).toList());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Launcher load =
        new Launcher(
            rig.folder(), site, "load", file.toString(), "--collection", Dataset.collection(0));
    return new Trial(load, load::run, () -> check(site, data));
  }

  /** Throws unless each of these tables holds exactly the data. */
  public static void check(Site site, List<Table> tables, Dataset data) {
    if (site.tables() == Tables.SHARDED) {
      Shards.check(site, tables, data);
    } else {
      Contents.check(site, tables, data);
    }
  }

  private static void check(Site site, Dataset data) {
    check(site, site.tables().list(), data);
  }

  private static List<TableRow> plainRows(List<Table> tables, StoredTriple triple) {
    List<String> cells = triple.cells();
    return tables.stream().map(table -> new TableRow(table, cells)).toList();
  }
}
