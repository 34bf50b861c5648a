package io.triplesink.formats.internal.record;

import static java.util.Objects.requireNonNullElse;

import io.triplesink.formats.internal.record.Envelope.Op;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.FormatSettings.NamedGraphs;
import io.triplesink.formats.record.GivenSource;
import io.triplesink.formats.record.Limits;
import io.triplesink.formats.record.Origin;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Printable;
import io.triplesink.graph.text.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Numbers the triples of one record, and turns each into an entry or a problem. */
public final class ChangeCollector {
  private final Attribution attribution;
  private final Origin origin;
  private final KeptProperties properties;
  private final List<Entry> entries = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Warnings distinct = new Warnings(warnings::add);
  private Chunks chunks = new Chunks();
  private @Nullable Replacement replacing;
  private boolean replaces;
  private boolean loneReplacement;
  private boolean cuttable;
  private int triples;
  private int claims;
  private long line;
  private String noun = "";
  private long chars;
  private int bad;
  private int merged;
  private int skipped;

  public ChangeCollector(
      NamedGraphs namedGraphs, Predicate<String> wantedProperties, Origin origin) {
    this.properties = new KeptProperties(wantedProperties, origin.destination());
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

  /**
   * The same, for a batch that is only one chunk of its document.
   *
   * @param listed whether it is in a list of batches, which is taken to hold all of the chunks
   */
  public void chunk(Envelope envelope, boolean listed, Runnable adding) {
    int start = entries.size();
    batch(envelope, adding);
    chunks.add(envelope.document(), listed || cuttable, entries.subList(start, entries.size()));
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
    add(new Written(triple, null, null), envelope);
  }

  public void add(Triple triple, Extras extras, Envelope envelope) {
    add(new Written(triple, null, null, extras), envelope);
  }

  /** The same, for one that was written as terms. It is bad as a whole if any of its claims is. */
  public void add(Written written, Envelope envelope) {
    if (replacing == null && envelope.op() == Op.REPLACE) {
      loneReplacement = true;
      replace(envelope, () -> add(written, envelope));
      return;
    }
    checkCount(++triples);
    int start = entries.size();
    try {
      for (Envelope claim : envelope.claims()) {
        addClaim(written, claim, start);
      }
    } catch (Fault | IllegalArgumentException e) {
      entries.subList(start, entries.size()).clear();
      problem((e instanceof Fault ? "" : "cannot be stored: ") + e.getMessage());
    }
  }

  /** The triple's entries begin at {@code start}. */
  private void addClaim(Written written, Envelope claim, int start) {
    count(written.triple());
    NamedGraphs graph = attribution.graph(claim);
    if (graph == NamedGraphs.SKIP) {
      skipped++;
      return;
    }
    written.checkLiterals(origin.destination(), claim.tenant());
    Entry entry = new Entry(claim.tenant(), change(written, claim));
    origin.destination().check(entry);
    // Claims whose sources were dropped are all one change.
    if (entries.size() == start || !entries.get(start).equals(entry)) {
      entries.add(entry);
      merged += graph == NamedGraphs.MERGE ? 1 : 0;
    }
  }

  private Change change(Written written, Envelope claim) {
    String collection = attribution.collection(claim);
    Triple triple = requireNonNullElse(claim.op(), Op.INSERT).stored(written.triple());
    if (claim.removes()) {
      return new Change.Removal(collection, triple, sourceOfRemoval(claim));
    }
    if (replacing != null) {
      replacing.include(claim);
    }
    String source = attribution.source(claim);
    ClaimProperties own = properties.of(written.extras(), claim.tenant());
    count(own.isEmpty() ? 0 : own.toString().length());
    Term.Quoted terms = written.terms();
    return terms == null || Correction.isReserved(triple)
        ? new Change.Insert(collection, triple, source).with(own)
        : new Change.Insert(collection, triple, source, terms, own);
  }

  /** A removal with no source takes every claim, which one with an empty source does not mean. */
  private String sourceOfRemoval(Envelope claim) {
    GivenSource given = origin.source();
    if (given.role().isSole()) {
      throw new Fault("has the op delete, but its source is being replaced: leave the triple out");
    }
    String source = attribution.source(claim);
    boolean emptyHeader =
        given.role() == GivenSource.Role.HEADER
            && source.isEmpty()
            && attribution.keepsSources(claim);
    if (emptyHeader || (source.isEmpty() && claim.graphs().contains(""))) {
      throw new Fault(
          "has the op delete and an empty source: name the source, or leave it out to remove the"
              + " triple whoever asserts it");
    }
    return source;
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
    checkCount(++triples);
    problem(fault);
  }

  /** Notes something that was left out, and is no bad triple. */
  public void warn(String warning) {
    distinct.accept(warning);
  }

  /** Notes a field that would be a property, but for the list or object that it holds. */
  public void warnOfNested(String field) {
    if (properties.wants(field)) {
      warn(
          "the field "
              + Printable.quoted(field)
              + " holds a list or an object, and is left out: put it under properties");
    }
  }

  /** Has problems name the next triple as a row or an edge on this line, and not by its number. */
  public void moveTo(long line, String noun) {
    this.line = line;
    this.noun = noun;
  }

  /** Forgets the triples so far, for the record to be read again. */
  public void clear() {
    entries.clear();
    problems.clear();
    chunks = new Chunks();
    triples = 0;
    claims = 0;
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
    Optional<String> partial = replaces ? chunks.problem(entries) : Optional.empty();
    partial.ifPresent(problems::add);
    if (partial.isPresent() || (replaces && bad > 0)) {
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
        skipped,
        properties.leftOut());
  }

  private void count(Triple claimed) {
    checkCount(++claims);
    count(claimed.s().length() + claimed.p().length() + claimed.o().length());
  }

  private void count(int more) {
    chars += more;
    if (chars > Limits.CELL_CHARS) {
      throw new BadRecordException(
          "the record expands to over " + Limits.CELL_CHARS + " characters: split it");
    }
  }

  private void problem(String fault) {
    if (++bad <= Limits.PROBLEMS) {
      problems.add(
          (line > 0 ? "line " + line + ": the " + noun + " " : "triple " + triples + " ") + fault);
    }
  }
}
