package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.SourceNotKeptException;
import io.triplesink.graph.change.Keys;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which collection one record's triples go to, and who asserts them. */
final class Attribution {
  private final NamedGraphs setting;
  private final Origin origin;
  private final Map<@Nullable String, Boolean> keeps = new HashMap<>(2);
  private @Nullable String fallback;
  private @Nullable String given;

  Attribution(NamedGraphs setting, Origin origin) {
    this.setting = setting;
    this.origin = origin;
  }

  /** What becomes of the envelope's graph, or null if it has none. */
  @Nullable NamedGraphs graph(Envelope envelope) {
    if (envelope.graph() == null) {
      return null;
    }
    return setting == NamedGraphs.AUTO ? NamedGraphs.KEEP : setting;
  }

  boolean keepsSources(Envelope envelope) {
    return keeps.computeIfAbsent(envelope.tenant(), origin.destination()::keepsSources);
  }

  String collection(Envelope envelope) {
    String graph = envelope.graph();
    String named =
        setting == NamedGraphs.COLLECTION && graph != null ? graph : envelope.collection();
    return named != null ? named : fallback();
  }

  /**
   * The first of fields.source, the graph, the given source and an extractor's id. It is empty
   * where there is none, or where sources are not kept and it can be done without.
   */
  String source(Envelope envelope) {
    boolean keepsGraph = graph(envelope) == NamedGraphs.KEEP;
    String own = envelope.source() == null && keepsGraph ? envelope.graph() : envelope.source();
    GivenSource.Role role = origin.source().role();
    if (own == null && role == GivenSource.Role.ABSENT && envelope.documents().isEmpty()) {
      return "";
    }
    if (!keepsSources(envelope)) {
      checkCanDrop(own, envelope);
      return "";
    }
    if (own == null) {
      return given().isEmpty() ? envelope.document() : given();
    }
    if (role.isSole() && !own.equals(given())) {
      throw new Fault(
          "has the source %s, but %s is being replaced: leave out its own, or set named.graphs=merge"
              .formatted(Printable.quoted(own), Printable.quoted(given())));
    }
    return own;
  }

  /**
   * A source that a user has named is dropped only on request, and any other only from an insert.
   */
  private void checkCanDrop(@Nullable String own, Envelope envelope) {
    GivenSource.Role role = origin.source().role();
    if (own == null && (role == GivenSource.Role.ABSENT || role == GivenSource.Role.HEADER)) {
      if (envelope.removes()) {
        throw SourceNotKeptException.removal();
      }
    } else if (setting != NamedGraphs.MERGE) {
      throw SourceNotKeptException.named(
          "the record names the source " + Fault.list(List.of(own != null ? own : given())));
    }
  }

  private String given() {
    if (given == null) {
      given = origin.source().name().get();
    }
    return given;
  }

  private String fallback() {
    if (fallback == null) {
      String collection = origin.collection().get();
      try {
        Keys.check(collection);
      } catch (IllegalArgumentException e) {
        throw new BadRecordException("the record cannot be stored: " + e.getMessage());
      }
      fallback = collection;
    }
    return fallback;
  }
}
