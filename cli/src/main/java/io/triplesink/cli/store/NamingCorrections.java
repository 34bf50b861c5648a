package io.triplesink.cli.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.triplesink.cli.terminal.Failure;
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
 * The corrections that name the entities which are to be erased.
 *
 * @param otherNames the further names that they are merged with
 */
record NamingCorrections(Set<String> entities, List<Correction.Made> all, Set<String> otherNames) {

  static NamingCorrections of(
      Sources collection, Set<String> entities, Predicate<String> claimant) {
    List<Correction.Made> every = collection.corrections().toList();
    UnaryOperator<String> main = collection.mainNames();
    Set<String> mains = entities.stream().map(main).collect(toSet());
    Set<String> names =
        every.stream()
            .map(Correction.Made::correction)
            .filter(each -> each.p() == null)
            .flatMap(merge -> Stream.of(merge.s(), merge.o()))
            .filter(name -> !entities.contains(name) && mains.contains(main.apply(name)))
            .collect(toCollection(TreeSet::new));
    Predicate<Correction> namesOne =
        each -> entities.contains(each.s()) || entities.contains(each.o());
    return new NamingCorrections(
        entities,
        every.stream()
            .filter(made -> claimant.test(made.source()) && namesOne.test(made.correction()))
            .toList(),
        names);
  }

  /** The stored denials that have one as their object, where no lookup of an entity finds it. */
  Stream<Triple> unfound() {
    return all.stream()
        .map(Correction.Made::correction)
        .filter(each -> each.p() != null && !entities.contains(each.s()))
        .map(Correction::stored)
        .distinct();
  }

  /**
   * A reader sees the triples of every name as the entity's, but a merge can be wrong, and an
   * erasure cannot be undone. So the user has to choose.
   */
  void requireAllNames() {
    if (!otherNames.isEmpty()) {
      throw new Failure(
          "nothing was changed, since the entity has %s: %s. To erase all that a reader sees of it, give each name with --entity. To leave what is stored under those names, add --raw"
              .formatted(
                  Printable.count(otherNames.size(), "other name"),
                  otherNames.stream().map(Printable::quoted).collect(joining(", "))));
    }
  }

  void tell() {
    if (!all.isEmpty()) {
      Terminal.say(
          "The erasure includes %s in which the entity is named. A fact that they hide under another name will show again.",
          Printable.count(all.size(), "correction"));
    }
  }
}
