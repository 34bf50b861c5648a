package io.triplesink.graph.internal.engine.words;

import io.triplesink.graph.model.Triple;
import io.triplesink.graph.model.TriplePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A text by which a cell is found: its own, or a label that a triple gives it.
 *
 * @param predicate that triple's, or empty for the cell's own text
 * @param object that triple's, or empty likewise
 */
public record Name(String collection, String cell, String predicate, String object) {
  /** The most characters in a cell that is indexed. */
  public static final int LONGEST = 2000;

  private static final Set<String> LABELLING =
      Set.of("label", "preflabel", "altlabel", "name", "alternatename", "title");
  private static final Set<String> DESCRIBING =
      Set.of("comment", "description", "definition", "abstract", "gloss");

  /** Passes on the names that a triple brings. */
  public static void broughtBy(String collection, Triple triple, Consumer<Name> out) {
    String kind = kindOf(triple.p());
    boolean prose =
        DESCRIBING.contains(kind) || (LABELLING.contains(kind) && CellText.isIri(triple.p()));
    of(collection, triple, kind, !prose || CellText.isIri(triple.o()), out);
  }

  /** Passes on the names that a triple may have been the last to keep, whichever brought them. */
  public static void keptBy(String collection, Triple triple, Consumer<Name> out) {
    of(collection, triple, kindOf(triple.p()), true, out);
  }

  private static void of(
      String collection, Triple triple, String kind, boolean withObject, Consumer<Name> out) {
    Consumer<Name> ifShort =
        name -> {
          if (name.cell.length() + name.predicate.length() + name.object.length() <= LONGEST) {
            out.accept(name);
          }
        };
    ifShort.accept(new Name(collection, triple.s(), "", ""));
    ifShort.accept(new Name(collection, triple.p(), "", ""));
    if (withObject) {
      ifShort.accept(new Name(collection, triple.o(), "", ""));
    }
    if (LABELLING.contains(kind) && !CellText.isIri(triple.o())) {
      ifShort.accept(new Name(collection, triple.s(), triple.p(), triple.o()));
    }
  }

  private static String kindOf(String predicate) {
    return CellText.localName(predicate).toLowerCase(Locale.ROOT);
  }

  public boolean isBroughtBy(Triple triple) {
    List<Name> names = new ArrayList<>();
    broughtBy(collection, triple, names::add);
    return names.contains(this);
  }

  public boolean isLabel() {
    return !predicate.isEmpty();
  }

  public String text() {
    return CellText.of(isLabel() ? object : cell);
  }

  /** Whether the collection still has this name, given the way to find a pattern's first match. */
  public CompletableFuture<Boolean> isHeld(
      Function<TriplePattern, CompletableFuture<List<Triple>>> first) {
    Function<TriplePattern, CompletableFuture<Boolean>> matches =
        pattern -> first.apply(pattern).thenApply(found -> !found.isEmpty());
    if (isLabel()) {
      return matches.apply(new TriplePattern(cell, predicate, object));
    }
    CompletableFuture<Boolean> yes = CompletableFuture.completedFuture(true);
    return matches
        .apply(new TriplePattern(cell, null, null))
        .thenCompose(held -> held ? yes : matches.apply(new TriplePattern(null, null, cell)))
        .thenCompose(held -> held ? yes : matches.apply(new TriplePattern(null, cell, null)));
  }
}
