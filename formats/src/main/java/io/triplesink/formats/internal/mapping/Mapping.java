package io.triplesink.formats.internal.mapping;

import io.triplesink.formats.record.FormatSettings;
import io.triplesink.graph.settings.Settings;
import java.util.List;
import java.util.stream.Stream;

/**
 * The values of the {@code fields.*} settings. What is not set is found by its usual name.
 *
 * @param triples from a record to its list of triples
 * @param cells from an element of the list to its subject, predicate and object
 * @param source from an element, else from what surrounds it
 * @param collection likewise
 */
public record Mapping(Pointer triples, List<Pointer> cells, Pointer source, Pointer collection) {
  /** Sets nothing. */
  public static final Mapping USUAL = of("", "", "", "", "", "");

  public static Mapping of(Settings settings) {
    return of(
        settings.get(FormatSettings.TRIPLES),
        settings.get(FormatSettings.SUBJECT),
        settings.get(FormatSettings.PREDICATE),
        settings.get(FormatSettings.OBJECT),
        settings.get(FormatSettings.SOURCE),
        settings.get(FormatSettings.COLLECTION));
  }

  static Mapping of(
      String triples, String s, String p, String o, String source, String collection) {
    return new Mapping(
        Pointer.of(triples),
        List.of(Pointer.of(s), Pointer.of(p), Pointer.of(o)),
        Pointer.of(source),
        Pointer.of(collection));
  }

  /** Whether it reads a field of this name. */
  public boolean uses(String name) {
    return Stream.concat(cells.stream(), Stream.of(source, collection))
        .anyMatch(it -> it.steps().size() == 1 && it.steps().get(0).equalsIgnoreCase(name));
  }

  /** Whether it says where any of a triple's cells is. */
  public boolean namesCells() {
    return cells.stream().anyMatch(Pointer::isSet);
  }
}
