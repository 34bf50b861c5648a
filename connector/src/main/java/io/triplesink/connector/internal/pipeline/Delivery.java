package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.record.Reading;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record on its way to the tables.
 *
 * @param time the record's time in milliseconds, or 0 if it has none
 * @param ready done once its keyspaces exist
 * @param record the record itself, for its dead letter, if it is bad or the store may yet refuse it
 */
record Delivery(
    OpenPartition partition,
    long offset,
    long time,
    Reading reading,
    Size size,
    CompletableFuture<?> ready,
    @Nullable SinkRecord record) {}
