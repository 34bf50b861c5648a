package io.triplesink.cli.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.Triple;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The corrections that name an entity which is to be erased.
 *
 * @param otherNames the names that it is merged with
 */
record NamingCorrections(String entity, List<Correction.Made> all, Set<String> otherNames) {
  private static final int SHOWN = 10;

  static NamingCorrections of(Sources collection, String entity, Predicate<String> claimant) {
    List<Correction.Made> every = collection.corrections().toList();
    UnaryOperator<String> main = collection.mainNames();
    Set<String> names =
        every.stream()
            .map(Correction.Made::correction)
            .filter(each -> each.p() == null)
            .flatMap(merge -> Stream.of(merge.s(), merge.o()))
            .filter(name -> !name.equals(entity) && main.apply(name).equals(main.apply(entity)))
            .collect(toCollection(TreeSet::new));
    return new NamingCorrections(
        entity,
        every.stream()
            .filter(
                made ->
                    claimant.test(made.source())
                        && List.of(made.correction().s(), made.correction().o()).contains(entity))
            .toList(),
        names);
  }

  /** The stored denials that have it as their object, where no lookup of the entity finds it. */
  Stream<Triple> unfound() {
    return all.stream()
        .map(Correction.Made::correction)
        .filter(each -> each.p() != null && !each.s().equals(entity))
        .map(Correction::stored)
        .distinct();
  }

  void tell() {
    if (!all.isEmpty()) {
      Terminal.say(
          "The erasure includes %s in which %s is named. A fact that they hide under another name will show again.",
          Printable.count(all.size(), "correction"), Printable.quoted(entity));
    }
    if (!otherNames.isEmpty()) {
      Terminal.say(
          "It has %s: %s%s. The triples that are stored under those stay, so erase each in turn.",
          Printable.count(otherNames.size(), "other name"),
          otherNames.stream().limit(SHOWN).map(Printable::quoted).collect(joining(", ")),
          otherNames.size() > SHOWN ? " and more" : "");
    }
  }
}
