package io.triplesink.graph.internal.store;

import io.triplesink.graph.change.Batcher;
import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.change.Write;
import io.triplesink.graph.failure.Tasks;
import io.triplesink.graph.internal.claim.ChangeSet;
import io.triplesink.graph.internal.claim.SourceName;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.fence.Fence;
import io.triplesink.graph.internal.toolkit.fence.Retractions;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Stamps each batch of a stream at the present, and writes it. */
public final class StreamWriter implements BulkWriter {
  private final Remover remover;
  private final Writer writer;
  private final Retractions retractions;
  private final Batcher<List<? extends Change.Edit>> batcher;
  private final Tasks running = new Tasks(ChangeWriter.CONCURRENT_WRITES);
  private final Map<SourceName, Long> replaced = new LinkedHashMap<>();

  /**
   * Earlier writes may not have landed, so the stamps that they took ahead of the clock are kept.
   */
  private final Map<String, Long> ahead = new HashMap<>();

  public StreamWriter(Remover remover, Schema schema) {
    Settings settings = schema.settings();
    this.retractions = new Retractions(schema.keyspace());
    this.remover = remover;
    this.writer = remover.writer();
    this.batcher =
        new Batcher<>(
            settings.get(StoreSettings.BATCH_SIZE),
            settings.get(StoreSettings.BATCH_BYTES),
            this::send);
  }

  @Override
  public void add(List<? extends Change.Edit> changes) {
    long bytes = 0;
    for (Change.Edit change : changes) {
      writer.check(change);
      bytes += change.size();
    }
    batcher.add(List.copyOf(changes), Math.max(1, changes.size()), bytes);
  }

  @Override
  public void replace(String collection, String source) {
    if (!replaced.containsKey(new SourceName(collection, source))) {
      writer.check(new Change.Retraction(collection, source, true));
      batcher.flush();
      replaced.put(new SourceName(collection, source), writer.clock().stamp(collection));
    }
  }

  @Override
  public Map<Change.Retraction, Boolean> finishReplacing() {
    flush();
    ChangeSet changes = new ChangeSet();
    replaced.forEach((name, stamp) -> changes.retractions().put(name, stamp - 1));
    writer.write(changes);
    Function<SourceName, Fence> fences = retractions.fences().read(replaced.keySet());
    Map<Change.Retraction, Boolean> stands = new LinkedHashMap<>();
    replaced.forEach(
        (name, stamp) ->
            stands.put(
                new Change.Retraction(name.collection(), name.source(), true),
                fences.apply(name).raised() < stamp));
    return stands;
  }

  @Override
  public void flush() {
    batcher.flush();
    running.awaitAll();
  }

  @Override
  public void close() {
    running.close();
  }

  private void send(List<List<? extends Change.Edit>> records) {
    long now = WallClock.stamp();
    ahead.values().removeIf(stamp -> stamp < now);
    Set<String> collections = new HashSet<>();
    records.forEach(record -> record.forEach(change -> collections.add(change.collection())));
    writer.clock().highest(collections).forEach((name, at) -> ahead.merge(name, at, Math::max));
    Write write = new GatheredWrite(remover);
    BatchStamps stamps = new BatchStamps(ahead);
    for (List<? extends Change.Edit> record : records) {
      stamps.next(record);
      for (Change.Edit change : record) {
        Long replacing =
            replaced.isEmpty()
                ? null
                : replaced.get(new SourceName(change.collection(), change.source()));
        write.add(change, replacing != null ? replacing : stamps.of(change.collection()));
      }
    }
    running.start(write::send);
  }
}
