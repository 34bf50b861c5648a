package io.triplesink.formats.internal.record;

import io.triplesink.formats.internal.api.record.BadRecordException;
import io.triplesink.formats.internal.api.record.Decoded;
import io.triplesink.formats.internal.api.record.Decoded.Entry;
import io.triplesink.formats.internal.api.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.internal.api.record.GivenSource;
import io.triplesink.formats.internal.api.record.Limits;
import io.triplesink.formats.internal.api.record.Origin;
import io.triplesink.formats.internal.record.Envelope.Op;
import io.triplesink.graph.internal.api.change.Change;
import io.triplesink.graph.internal.api.change.Verbatim;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Numbers the triples of one record, and turns each into an entry or a problem. */
public final class ChangeCollector {
  private final Attribution attribution;
  private final Origin origin;
  private final List<Entry> entries = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Warnings distinct = new Warnings(warnings::add);
  private @Nullable Replacement replacing;
  private boolean replaces;
  private boolean loneReplacement;
  private boolean cuttable;
  private int triples;
  private long line;
  private long chars;
  private int bad;
  private int merged;
  private int skipped;

  public ChangeCollector(NamedGraphs namedGraphs, Origin origin) {
    this.attribution = new Attribution(namedGraphs, origin);
    this.origin = origin;
  }

  /** Refuses a record that has reached so many triples. */
  public static void checkCount(int triples) {
    if (triples > Limits.TRIPLES) {
      throw new BadRecordException(
          "the record is over the limit of " + Limits.TRIPLES + " triples: split it");
    }
  }

  /** Takes what an action adds as all of the record, which its origin may make a replacement. */
  public void whole(Runnable reading) {
    if (origin.source().role() == GivenSource.Role.WHOLE) {
      replace(Envelope.NONE, reading);
    } else {
      reading.run();
    }
  }

  /** Takes the triples that an action adds as one batch, which may replace a source. */
  public void batch(Envelope envelope, Runnable adding) {
    if (replacing == null && envelope.op() == Op.REPLACE) {
      replace(envelope, adding);
      return;
    }
    int before = triples;
    adding.run();
    if (triples == before && attribution.graph(envelope) != NamedGraphs.SKIP) {
      addEmpty(envelope);
    }
  }

  /** A batch with no triples can still say where a source has none. */
  private void addEmpty(Envelope envelope) {
    if (replacing != null) {
      replacing.include(envelope);
    } else if (origin.source().role() == GivenSource.Role.PART
        && (envelope.collection() != null || envelope.tenant() != null)) {
      String collection = attribution.collection(envelope);
      Change emptied = new Change.Retraction(collection, attribution.source(envelope), true);
      entries.add(new Entry(envelope.tenant(), emptied));
    }
  }

  /** Notes that the record is a list, which may be only a part of one in a file. */
  public void mayBeCut() {
    cuttable = true;
  }

  /** Takes the next triple. */
  public void add(Triple triple, Envelope envelope) {
    add(triple, null, envelope);
  }

  /** The same, with how TrustGraph 2.x stores it, if its cells do not say. */
  public void add(Triple triple, @Nullable Verbatim verbatim, Envelope envelope) {
    if (replacing == null && envelope.op() == Op.REPLACE) {
      loneReplacement = true;
      replace(envelope, () -> add(triple, verbatim, envelope));
      return;
    }
    count(triple.s().length() + triple.p().length() + triple.o().length());
    NamedGraphs graph = attribution.graph(envelope);
    if (graph == NamedGraphs.SKIP) {
      skipped++;
      return;
    }
    try {
      Entry entry = new Entry(envelope.tenant(), change(triple, verbatim, envelope));
      origin.destination().check(entry);
      entries.add(entry);
      merged += graph == NamedGraphs.MERGE ? 1 : 0;
    } catch (Fault e) {
      problem(String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException e) {
      problem("cannot be stored: " + e.getMessage());
    }
  }

  private Change change(Triple triple, @Nullable Verbatim verbatim, Envelope envelope) {
    String collection = attribution.collection(envelope);
    String source = attribution.source(envelope);
    if (envelope.op() == Op.DELETE) {
      if (origin.source().role().isSole()) {
        throw new Fault(
            "has the op delete, but its source is being replaced: leave the triple out");
      }
      return new Change.Removal(collection, triple, source);
    }
    if (replacing != null) {
      replacing.include(envelope);
    }
    return new Change.Insert(collection, triple, source, verbatim);
  }

  /** Retractions go before the batch, so that they end what the record has said until then. */
  private void replace(Envelope envelope, Runnable adding) {
    if (origin.source().role() == GivenSource.Role.PART) {
      throw new BadRecordException(
          "the record has the op replace, which would undo what --replace has read before it: use"
              + " only one of the two");
    }
    Replacement replacement = new Replacement(attribution, envelope);
    int start = entries.size();
    int badBefore = bad;
    replacing = replacement;
    try {
      adding.run();
    } finally {
      replacing = null;
    }
    replaces = true;
    if (bad == badBefore) {
      Optional<String> fault = Fault.of(() -> retract(replacement.retractions(), start));
      if (fault.isPresent()) {
        throw new BadRecordException("the record " + fault.get());
      }
    }
  }

  private void retract(List<Entry> retractions, int position) {
    retractions.forEach(origin.destination()::check);
    entries.addAll(position, retractions);
  }

  /** Takes the next triple as bad. The fault completes the sentence "triple 3 ...". */
  public void reject(String fault) {
    count(0);
    problem(fault);
  }

  /** Notes something that was left out, and is no bad triple. */
  public void warn(String warning) {
    distinct.accept(warning);
  }

  /** Has problems name the next triple by this line of the record, and not by its number. */
  public void moveTo(long line) {
    this.line = line;
  }

  /** Forgets the triples so far, for the record to be read again. */
  public void clear() {
    entries.clear();
    problems.clear();
    triples = 0;
    chars = 0;
    bad = 0;
    merged = 0;
    skipped = 0;
    replaces = false;
    loneReplacement = false;
  }

  /** Ends the record. */
  public Decoded finish() {
    if (loneReplacement && (cuttable || triples > 1)) {
      throw new BadRecordException(
          "the op replace is on one triple or row of a list, and each would undo the one before: put"
              + " it on a batch with all of the source's triples, or use --replace or"
              + " record.key=source");
    }
    if (bad > problems.size()) {
      problems.add("and " + (bad - problems.size()) + " more");
    }
    if (replaces && bad > 0) {
      // A bad triple may be one that the source still asserts.
      entries.removeIf(entry -> entry.change() instanceof Change.Retraction);
      problems.add("so nothing is replaced, and a source keeps its earlier triples");
    }
    return new Decoded(
        Collections.unmodifiableList(entries),
        List.copyOf(problems),
        warnings,
        bad,
        merged,
        skipped);
  }

  private void count(int length) {
    checkCount(++triples);
    chars += length;
    if (chars > Limits.CELL_CHARS) {
      throw new BadRecordException(
          "the record expands to over " + Limits.CELL_CHARS + " characters: split it");
    }
  }

  private void problem(String fault) {
    if (++bad <= Limits.PROBLEMS) {
      problems.add((line > 0 ? "line " + line + ": the row " : "triple " + triples + " ") + fault);
    }
  }
}
