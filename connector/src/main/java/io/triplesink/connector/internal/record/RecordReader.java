package io.triplesink.connector.internal.record;

import io.triplesink.connector.internal.config.SinkConfig;
import io.triplesink.connector.internal.config.SinkSettings;
import io.triplesink.connector.internal.metrics.TaskMetrics;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.codec.OneStamp;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.LetterHeaders;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out what a record asks for: its format, its collection, its tenant and its changes. */
public final class RecordReader {
  private static final Logger LOG = LoggerFactory.getLogger(RecordReader.class);
  private static final int MOST_WARNINGS = 1_000;

  private final Decoder decoder;
  private final Surroundings.Rules rules;
  private final boolean deletes;
  private final boolean usesRecordTime;
  private final TaskMetrics metrics;
  private final Set<String> warned = new HashSet<>();
  private final Set<String> leftOut = new HashSet<>();
  private boolean toldOfQuads;

  public RecordReader(SinkConfig config, TaskMetrics metrics) {
    Settings settings = config.settings();
    this.decoder = new Decoder(settings, settings.get(SinkSettings.TENANT_SOURCE).readsRecords());
    this.rules =
        new Surroundings.Rules(
            new Tenants(settings),
            settings.get(SinkSettings.COLLECTION),
            settings.get(SinkSettings.RECORD_KEY));
    this.deletes = settings.get(SinkSettings.DELETES);
    this.usesRecordTime = config.usesRecordTime();
    this.metrics = metrics;
  }

  /** Where a record is, before any transform renamed its topic. */
  public static String place(SinkRecord record) {
    return record.originalTopic()
        + "-"
        + record.originalKafkaPartition()
        + " offset "
        + record.originalKafkaOffset();
  }

  /** Empty if the record has questions that are not yet answered. */
  public Optional<Reading> read(SinkRecord record, LayoutQuestions questions) {
    Reading reading = judge(record, questions);
    if (!questions.areAnswered()) {
      return Optional.empty();
    }
    if (reading.problem() != null) {
      metrics.badRecord();
    }
    return Optional.of(reading);
  }

  private Reading judge(SinkRecord record, LayoutQuestions questions) {
    GivenStamp given = null;
    try {
      given = GivenStamp.of(record);
      Long time = record.timestamp();
      if (usesRecordTime && time == null) {
        throw new BadRecordException(
            "the record has no timestamp to order it by: set write.timestamp=arrival");
      }
      if (usesRecordTime && GivenStamp.isTooFarAhead(time)) {
        String problem =
            "the record is dated "
                + Instant.ofEpochMilli(time)
                + ", over an hour ahead, and would outlive every deletion: check the producer's clock";
        return new Reading(List.of(), problem, true, given);
      }
      Surroundings around = new Surroundings(record, rules, questions);
      String scope =
          Surroundings.header(record, LetterHeaders.PLACE).orElseGet(() -> place(record));
      Origin origin = around.origin(scope);
      if (record.value() == null) {
        return new Reading(route(around, List.of(tombstone(record, origin))), null, false, given);
      }
      String contentType = Surroundings.header(record, "Content-Type").orElse(null);
      Decoded decoded =
          decoder.decode(Structs.plain(record.value(), record.valueSchema()), contentType, origin);
      if (questions.areAnswered()) {
        countQuads(decoded, record);
      }
      decoded.warnings().forEach(warning -> warnOnce(warning, record));
      warnOfLeftOut(decoded.leftOut(), record);
      String problem = decoded.problems().isEmpty() ? null : String.join("; ", decoded.problems());
      return new Reading(route(around, decoded.entries()), problem, false, given);
    } catch (BadRecordException e) {
      return new Reading(List.of(), String.valueOf(e.getMessage()), false, given);
    }
  }

  private Entry tombstone(SinkRecord record, Origin origin) {
    if (RawRecords.of(record).filter(raw -> raw.value() != null).isPresent()) {
      throw new BadRecordException(
          "the record has a value, which a converter or transform turned to null: that is not a"
              + " tombstone, so nothing is deleted");
    }
    return decoder.tombstone(Surroundings.key(record), origin);
  }

  private List<Reading.Routed> route(Surroundings around, List<Entry> entries) {
    List<Reading.Routed> changes = new ArrayList<>(entries.size());
    boolean deleting = false;
    for (Entry entry : entries) {
      deleting |= !(entry.change() instanceof Change.Insert);
      changes.add(new Reading.Routed(around.keyspace(entry.tenant()), entry.change()));
    }
    if (deleting && !deletes) {
      throw new BadRecordException("the record deletes, and deletes.enabled is false");
    }
    return deleting && changes.size() > 1 ? settled(changes) : changes;
  }

  /** By keyspace, since two names of a tenant may lead to one. */
  private static List<Reading.Routed> settled(List<Reading.Routed> changes) {
    Map<String, List<Change.Edit>> edits = new LinkedHashMap<>();
    for (Reading.Routed routed : changes) {
      edits
          .computeIfAbsent(routed.keyspace(), keyspace -> new ArrayList<>())
          .add((Change.Edit) routed.change());
    }
    List<Reading.Routed> settled = new ArrayList<>(changes.size());
    edits.forEach(
        (keyspace, own) ->
            OneStamp.settle(own).forEach(edit -> settled.add(new Reading.Routed(keyspace, edit))));
    return settled;
  }

  private void warnOnce(String warning, SinkRecord record) {
    if (warned.size() < MOST_WARNINGS && warned.add(warning)) {
      LOG.warn("{}: {}. This is logged only once.", place(record), warning);
    }
  }

  private void warnOfLeftOut(List<String> fields, SinkRecord record) {
    if (!leftOut.containsAll(fields) && leftOut.size() < MOST_WARNINGS) {
      warnOnce(Decoded.leftOut(fields.stream().filter(leftOut::add).toList()), record);
    }
  }

  private void countQuads(Decoded decoded, SinkRecord record) {
    if (decoded.mergedQuads() + decoded.skippedQuads() > 0) {
      metrics.quads(decoded.mergedQuads(), decoded.skippedQuads());
      if (!toldOfQuads) {
        toldOfQuads = true;
        LOG.info(
            "{} has triples in named graphs, which are {}, as named.graphs says. Further ones are only counted.",
            place(record),
            decoded.mergedQuads() > 0 ? "merged into the record's collection" : "skipped");
      }
    }
  }
}
