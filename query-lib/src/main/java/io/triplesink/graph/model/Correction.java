package io.triplesink.graph.model;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A curator's word on a collection, which outlasts any extraction: a fact is wrong, or two names
 * are one entity.
 *
 * <p>It is stored as an ordinary triple with a reserved predicate, so replay, retraction, export
 * and migration carry it. That spelling never changes.
 *
 * @param s the denied fact's subject, or the alias
 * @param p its predicate, or null in a merge
 * @param o its object, or the name that the alias stands for
 */
public record Correction(String s, @Nullable String p, String o) {
  /**
   * The predicate of a stored denial. Its object is the predicate's length in UTF-16 units, the
   * predicate and the object, with spaces between.
   */
  public static final String DENIES = "$triplesink denies";

  /** The predicate of a stored merge. */
  public static final String ALIAS_OF = "$triplesink alias of";

  private static final Pattern LENGTH = Pattern.compile("([1-9]\\d{0,4}) ");

  /**
   * A correction, and who made it.
   *
   * @param correction the denial or the merge
   * @param source who made it, or empty if no one was named
   */
  public record Made(Correction correction, String source) {}

  /** Refuses a blank predicate, and a blank name in a merge. */
  public Correction {
    if (p == null ? o.isBlank() : p.isBlank()) {
      throw new IllegalArgumentException(
          p == null ? "the main name is blank" : "the predicate is blank");
    }
  }

  /** Hides a fact, whoever asserts it and under whichever of its entities' names. */
  public static Correction deny(Triple fact) {
    return new Correction(fact.s(), fact.p(), fact.o());
  }

  /** Makes a subject or an object read as another. */
  public static Correction merge(String alias, String main) {
    return new Correction(alias, null, main);
  }

  /** Whether a triple has one of the reserved predicates, and so is no fact. */
  public static boolean isReserved(Triple triple) {
    return triple.p().equals(DENIES) || triple.p().equals(ALIAS_OF);
  }

  /** The correction that a stored triple is, if any. */
  public static Optional<Correction> of(Triple stored) {
    String text = stored.o();
    if (stored.p().equals(ALIAS_OF) && !text.isBlank()) {
      return Optional.of(merge(stored.s(), text));
    }
    Matcher length = LENGTH.matcher(text);
    if (!stored.p().equals(DENIES) || !length.lookingAt()) {
      return Optional.empty();
    }
    int end = length.end() + Integer.parseInt(length.group(1));
    return text.startsWith(" ", end) && !text.substring(length.end(), end).isBlank()
        ? Optional.of(
            new Correction(stored.s(), text.substring(length.end(), end), text.substring(end + 1)))
        : Optional.empty();
  }

  /** The triple that it is stored as. */
  public Triple stored() {
    return p == null
        ? new Triple(s, ALIAS_OF, o)
        : new Triple(s, DENIES, p.length() + " " + p + " " + o);
  }
}
