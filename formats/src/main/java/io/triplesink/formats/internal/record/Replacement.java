package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.graph.change.Change;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A batch that replaces sources. It replaces its own source, or if it has none, each that its
 * triples have. It does so only in the collections that those triples go to, or in its own if it
 * has no such triple.
 */
final class Replacement {
  private record Target(@Nullable String tenant, String collection, String source) {}

  private final Attribution attribution;
  private final Envelope envelope;
  private final Set<Target> targets = new LinkedHashSet<>();
  private @Nullable String own;

  Replacement(Attribution attribution, Envelope envelope) {
    this.attribution = attribution;
    this.envelope = envelope;
    NamedGraphs graph = attribution.graph(envelope);
    boolean merged = graph == NamedGraphs.MERGE && envelope.source() == null;
    if (graph == NamedGraphs.SKIP || (merged && attribution.keepsSources(envelope))) {
      throw new BadRecordException(
          "the record replaces a graph, which is a source only with named.graphs=keep");
    }
  }

  /** Notes the envelope of one of its triples, or of a batch in it that has none. */
  void include(Envelope part) {
    if (!attribution.keepsSources(part)) {
      throw new BadRecordException(
          "the record replaces a source, but " + Destination.KEEPS_NO_SOURCES);
    }
    String source = attribution.source(part);
    if (own == null) {
      // The batch may leave its tenant to its triples.
      own = attribution.source(Envelope.ofTenant(part.tenant()).within(envelope));
    }
    if (source.isEmpty()) {
      throw new BadRecordException(
          "the record has the op replace, but no source to replace: name one in the field g or the"
              + " header source");
    }
    if (own.isEmpty() || own.equals(source)) {
      targets.add(new Target(part.tenant(), attribution.collection(part), source));
    }
  }

  /** What ends each source's last version, just before the record's stamp. */
  List<Entry> retractions() {
    if (targets.isEmpty()) {
      include(envelope);
    }
    return targets.stream()
        .map(
            to -> new Entry(to.tenant(), new Change.Retraction(to.collection(), to.source(), true)))
        .toList();
  }
}
