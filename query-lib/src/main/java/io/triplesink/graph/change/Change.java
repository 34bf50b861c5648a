package io.triplesink.graph.change;

import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Term;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do to a collection. Building one throws {@link IllegalArgumentException}, with the
 * cause, if any table would refuse it.
 */
public sealed interface Change {
  String collection();

  /** A change to a part of a collection. */
  sealed interface Edit extends Change {
    /** Who asserts the triples: a document or a named graph. It is empty if no one is named. */
    String source();

    /** About how many bytes it takes. */
    int size();
  }

  /** A change that takes claims away. */
  sealed interface Taking extends Edit {
    /** Whether it comes just before its stamp, and so spares the inserts that share that. */
    boolean before();

    /** The highest stamp of the claims that it takes, given its own. */
    default long effectiveAt(long stamp) {
      return before() ? stamp - 1 : stamp;
    }
  }

  /** A change to one triple. */
  sealed interface OfTriple extends Edit {
    Triple triple();

    /** Whether every layout holds it exactly, so that no keyspace need be asked. */
    default boolean fitsEveryLayout() {
      return Keys.fitsEveryLayout(size(), triple());
    }

    @Override
    default int size() {
      int cells = triple().s().length() + triple().p().length() + triple().o().length();
      return collection().length() + source().length() + cells;
    }
  }

  /**
   * Adds a source's claim of a triple.
   *
   * @param written its terms as a record wrote them, if the cells do not say. A layout may keep
   *     that.
   * @param properties these take the place of any that the claim had
   */
  record Insert(
      String collection,
      Triple triple,
      String source,
      Term.@Nullable Quoted written,
      ClaimProperties properties)
      implements OfTriple {
    public Insert {
      Keys.check(collection, triple);
      Keys.checkSource(source);
    }

    public Insert(String collection, Triple triple, String source, Term.@Nullable Quoted written) {
      this(collection, triple, source, written, ClaimProperties.NONE);
    }

    public Insert(String collection, Triple triple, String source) {
      this(collection, triple, source, null);
    }

    public Insert(String collection, Triple triple) {
      this(collection, triple, "");
    }

    public Insert with(ClaimProperties own) {
      return own.equals(properties) ? this : new Insert(collection, triple, source, written, own);
    }

    @Override
    public int size() {
      int spelled = written == null ? 0 : written.spelling().length();
      return OfTriple.super.size()
          + spelled
          + (properties.isEmpty() ? 0 : properties.toString().length());
    }
  }

  /** Removes a source's claim of a triple, or with the empty source, every claim. */
  record Removal(String collection, Triple triple, String source, boolean before)
      implements OfTriple, Taking {
    public Removal {
      Keys.check(collection, triple);
      Keys.checkSource(source);
    }

    public Removal(String collection, Triple triple, String source) {
      this(collection, triple, source, false);
    }

    public Removal(String collection, Triple triple) {
      this(collection, triple, "");
    }
  }

  /**
   * Removes all of a source's claims. If it comes before its stamp, the inserts which share that
   * replace the source.
   */
  record Retraction(String collection, String source, boolean before) implements Taking {
    public Retraction {
      Keys.check(collection);
      Keys.checkNamed(source);
    }

    @Override
    public int size() {
      return collection.length() + source.length();
    }
  }

  /** Deletes a whole collection. */
  record Deletion(String collection) implements Change {
    public Deletion {
      Keys.check(collection);
    }
  }
}
