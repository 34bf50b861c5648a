package io.triplesink.cli.backup;

import io.triplesink.graph.admin.Exporter;
import io.triplesink.graph.failure.Tasks;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The parts that an export has yet to read, which a few threads take in turn. */
final class Parts {
  private static final int THREADS =
      Math.min(8, Math.max(2, Runtime.getRuntime().availableProcessors()));

  /** A part, and where to go on with it, or null for its start. */
  private record Unread(Journal.Part part, @Nullable String from) {}

  private final Exporter exporter;
  private final Outages outages;
  private final Queue<Unread> left = new ConcurrentLinkedQueue<>();

  Parts(Exporter exporter, Outages outages, Manifest.Start start, List<Journal.Stretch> done) {
    this.exporter = exporter;
    this.outages = outages;
    Map<Journal.Part, Journal.Stretch> reached = new HashMap<>();
    done.forEach(stretch -> reached.put(stretch.part(), stretch));
    for (String collection : start.found()) {
      for (int number = exporter.parts(collection) - 1; number >= 0; number--) {
        Journal.Part part = new Journal.Part(collection, number);
        Journal.Stretch last = reached.get(part);
        if (start.share().takes(collection, number) && (last == null || last.next() != null)) {
          left.add(new Unread(part, last == null ? null : last.next()));
        }
      }
    }
  }

  /** Each thread has files of its own. */
  void writeTo(Supplier<ClaimFiles> files, LongConsumer progress) {
    try (Tasks threads = new Tasks(THREADS)) {
      for (int i = 0; i < THREADS; i++) {
        threads.start(() -> Uncheck.run(() -> work(files.get(), progress)));
      }
      threads.awaitAll();
    }
  }

  private void work(ClaimFiles files, LongConsumer progress) throws IOException {
    try (files) {
      for (Unread next = left.poll(); next != null; next = left.poll()) {
        Journal.Part part = next.part();
        AtomicReference<@Nullable String> from = new AtomicReference<>(next.from());
        Consumer<Exporter.Slice> take =
            slice -> {
              Uncheck.run(() -> files.add(part, slice));
              from.set(slice.next());
              progress.accept(slice.digest().claims());
              outages.end();
            };
        outages.waitOut(
            () -> {
              exporter.read(part.collection(), part.number(), from.get(), take);
              return part;
            });
      }
      files.finish();
    }
  }
}
