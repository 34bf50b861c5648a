package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.clock.PartitionCheckpoints;
import io.triplesink.connector.internal.clock.PartitionClock;
import io.triplesink.connector.internal.clock.PartitionClock.Kind;
import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.connector.internal.outage.PatientCheckpoints;
import io.triplesink.connector.internal.record.GivenStamp;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.graph.change.ChangeWriter;
import java.util.Optional;

/** Gives one partition's records their stamps, on the dispatcher's thread. */
final class Stamper {
  /**
   * The good part of a bad record is written just before the record's stamp. So the record, mended
   * and sent again, comes after that part, and as a replacement takes it away.
   *
   * @param own the record's stamp, which its dead letter keeps
   * @param changes the stamp to write its changes at
   */
  record Stamps(long own, long changes) {}

  private final PartitionCheckpoints checkpoints;
  private final PartitionClock clock;
  private final boolean usesRecordTime;

  Stamper(ChangeWriter store, SinkConfig config, OpenPartition partition, long first) {
    PartitionCheckpoints.Owner owner =
        new PartitionCheckpoints.Owner(
            partition.id.topic(),
            partition.topicId,
            partition.id.partition(),
            config.connector(),
            config.stamping());
    this.checkpoints = new PartitionCheckpoints(owner, PatientCheckpoints.of(store));
    this.clock = checkpoints.clockFrom(first);
    this.usesRecordTime = config.usesRecordTime();
  }

  /** Empty for a record that was refused for its date when it was first delivered. */
  Optional<Stamps> stamp(Delivery delivery) {
    Reading reading = delivery.reading();
    Kind kind =
        reading.fromFuture()
            ? Kind.FROM_FUTURE
            : reading.isPartlyBad() ? Kind.PARTLY_BAD : Kind.USUAL;
    long millis = usesRecordTime ? delivery.time() : System.currentTimeMillis();
    PartitionClock.Tick tick = clock.tick(delivery.offset(), delivery.time(), millis, kind);
    if (tick.refusedBefore() && !reading.fromFuture()) {
      return Optional.empty();
    }
    GivenStamp given = reading.given();
    long stamp =
        given == null
            ? tick.stamp()
            : switch (given.role()) {
              case EXACT -> given.stamp();
              case BEGINS_VERSION -> checkpoints.beginVersion(given.stamp(), tick.stamp());
              case CONTINUES_VERSION -> checkpoints.stampOfVersion(given.stamp());
            };
    return Optional.of(new Stamps(stamp, reading.isPartlyBad() ? stamp - 1 : stamp));
  }

  /** Whether it is of a version of which a record was refused. */
  boolean isOfRefusedVersion(Reading reading) {
    return versionOf(reading).filter(checkpoints::hasRefusedVersion).isPresent();
  }

  void noteRefusal(Reading reading) {
    versionOf(reading).ifPresent(checkpoints::refuseVersion);
  }

  private static Optional<Long> versionOf(Reading reading) {
    return Optional.ofNullable(reading.given())
        .filter(given -> given.role() != GivenStamp.Role.EXACT)
        .map(GivenStamp::stamp);
  }

  /** What saves the clock as it is now, whenever it is run. */
  Runnable checkpoint() {
    return clock.checkpoint();
  }
}
