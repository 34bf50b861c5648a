package io.triplesink.graph.change;

import com.google.errorprone.annotations.FormatMethod;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Term;
import java.util.Locale;

/**
 * The limits on cells. The tables refuse different triples, so a triple is checked against all of
 * them before it is written to any.
 */
public final class Keys {
  private static final int MAX_BYTES = 65_535;
  private static final int MAX_OBJECT_BYTES = 4 << 20;

  private static final int MAX_SOURCE_BYTES = 32 << 10;

  /** What a partition key of two columns spends on their lengths and separators. */
  private static final int COMPOSITE_BYTES = 6;

  /** More than a quoted triple's JSON spends on its keys and punctuation. */
  private static final int JSON_KEYS = 256;

  private Keys() {}

  /** Refuses a name that no collection can have. */
  public static void check(String collection) {
    checkNotBlank("collection", collection);
    checkFits(collection, new Triple("", "", ""));
  }

  /** Refuses a triple that no layout takes. */
  public static void check(String collection, Triple triple) {
    checkNotBlank("collection", collection);
    checkNotBlank("subject", triple.s());
    checkNotBlank("predicate", triple.p());
    checkLargest(collection, triple);
  }

  /** Refuses a source that no layout takes. The empty one stands for none. */
  public static void checkSource(String source) {
    checkSize("source", source, "the limit", MAX_SOURCE_BYTES);
  }

  /** The same, where a source has to be named. */
  public static void checkNamed(String source) {
    if (source.isEmpty()) {
      throw new IllegalArgumentException("the source is empty: name the one to replace or retract");
    }
    checkSource(source);
  }

  /** Refuses a triple that is too large even where long cells are not in keys. */
  public static void checkLargest(String collection, Triple triple) {
    checkSize("collection", collection, "Cassandra's key limit", MAX_BYTES - COMPOSITE_BYTES - 3);
    checkSize("subject", triple.s(), "the limit", MAX_BYTES);
    checkSize("predicate", triple.p(), "the limit", MAX_BYTES);
    checkSize("object", triple.o(), "the limit", MAX_OBJECT_BYTES);
  }

  /** Whether every layout holds a triple exactly, so that none need be asked. */
  public static boolean fitsEveryLayout(int size, Triple triple) {
    return 3L * size + asJson(triple.s()) + asJson(triple.p()) + asJson(triple.o())
            < MAX_BYTES - COMPOSITE_BYTES
        && isPlain(triple);
  }

  /** IRIs about an IRI, or phrases: no layout needs more than their text to tell their kinds. */
  private static boolean isPlain(Triple triple) {
    boolean named =
        Term.Iri.isBare(triple.s()) && (Term.Iri.isBare(triple.p()) || isPhrase(triple.p()));
    return (named || (isPhrase(triple.s()) && isPhrase(triple.p())))
        && !triple.o().startsWith("<")
        && !triple.o().startsWith("_:");
  }

  private static boolean isPhrase(String cell) {
    return !cell.isEmpty() && "<\"_{".indexOf(cell.charAt(0)) < 0 && !Term.Iri.hasScheme(cell);
  }

  /** The most that a quoted triple gains as JSON, or too much if it may nest another. */
  private static long asJson(String cell) {
    if (!cell.startsWith(Term.Quoted.START)) {
      return 0;
    }
    return cell.indexOf(Term.Quoted.START, 1) < 0 ? 3L * cell.length() + JSON_KEYS : MAX_BYTES;
  }

  /** Refuses a triple that a table cannot hold in its key. */
  public static void checkFits(String collection, Triple triple) {
    long s = utf8Length("subject", triple.s());
    long p = utf8Length("predicate", triple.p());
    long o = utf8Length("object", triple.o());
    checkKey("subject, predicate and object", s + p + o, MAX_BYTES);
    long partition = utf8Length("collection", collection) + Math.max(s, Math.max(p, o));
    checkKey("the collection and the longest cell", partition, MAX_BYTES - COMPOSITE_BYTES);
  }

  private static void checkNotBlank(String role, String cell) {
    if (cell.isBlank()) {
      throw new IllegalArgumentException("the " + role + " is blank");
    }
  }

  private static void checkKey(String what, long bytes, int limit) {
    if (bytes > limit) {
      throw refused(
          "%s take %,d bytes together, over Cassandra's key limit of %,d (the sharded layout holds objects of up to 4 MiB)",
          what, bytes, limit);
    }
  }

  private static void checkSize(String role, String cell, String name, int limit) {
    long bytes = utf8Length(role, cell);
    if (bytes > limit) {
      throw refused("the %s takes %,d bytes, over %s of %,d", role, bytes, name, limit);
    }
  }

  @FormatMethod
  private static IllegalArgumentException refused(String format, Object... values) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, values));
  }

  private static long utf8Length(String role, String cell) {
    long bytes = 0;
    for (int i = 0; i < cell.length(); ) {
      int point = cell.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        throw refused(
            "the %s holds a lone surrogate (U+%04X), which UTF-8 cannot store", role, point);
      }
      bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      i += Character.charCount(point);
    }
    return bytes;
  }
}
