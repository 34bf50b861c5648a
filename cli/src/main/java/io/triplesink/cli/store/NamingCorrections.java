package io.triplesink.cli.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.text.Printable;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The corrections that name the entities which are to be erased.
 *
 * @param count how many of them the erasure takes
 * @param otherNames the further names of those entities, under which it would leave claims
 */
record NamingCorrections(long count, List<String> otherNames) {

  static NamingCorrections of(
      Sources collection,
      Set<String> entities,
      Predicate<String> claimant,
      Predicate<String> isUsed) {
    List<Correction.Made> every = collection.corrections().toList();
    UnaryOperator<String> main = collection.mainNames();
    Set<String> mains = entities.stream().map(main).collect(toSet());
    List<String> names =
        every.stream()
            .map(Correction.Made::correction)
            .filter(each -> each.p() == null)
            .flatMap(merge -> Stream.of(merge.s(), merge.o()))
            .filter(name -> !entities.contains(name) && mains.contains(main.apply(name)))
            .distinct()
            .filter(isUsed)
            .sorted()
            .toList();
    Predicate<Correction> namesOne =
        each -> entities.contains(each.s()) || entities.contains(each.o());
    return new NamingCorrections(
        every.stream()
            .filter(made -> claimant.test(made.source()) && namesOne.test(made.correction()))
            .count(),
        names);
  }

  /**
   * A reader sees the triples of every name as the entity's, but a merge can be wrong, and an
   * erasure cannot be undone. So the user has to choose.
   */
  void requireAllNames() {
    if (!otherNames.isEmpty()) {
      throw new Failure(
          "nothing was changed, since the entity is also stored under %s: %s. To erase those too, give each name with --entity. To leave them, add --raw"
              .formatted(
                  Printable.count(otherNames.size(), "other name"),
                  otherNames.stream().map(Printable::quoted).collect(joining(", "))));
    }
  }

  void tell() {
    if (count > 0) {
      Terminal.say(
          "The erasure includes %s in which the entity is named. A fact that they hide, and that is left, will show again.",
          Printable.count(count, "correction"));
    }
  }
}
