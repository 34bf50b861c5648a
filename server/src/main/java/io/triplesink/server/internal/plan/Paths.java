package io.triplesink.server.internal.plan;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_NegPropSet;
import org.apache.jena.sparql.path.P_OneOrMore1;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Seq;
import org.apache.jena.sparql.path.P_ZeroOrMore1;
import org.apache.jena.sparql.path.P_ZeroOrOne;
import org.apache.jena.sparql.path.Path;

/** Rewrites property paths. */
public final class Paths {
  private Paths() {}

  /**
   * The same path with {@code ^(a/b)} as {@code ^b/^a}, and so on. With neither end known, Jena
   * would start the former at the objects of {@code a}, and miss answers.
   */
  public static Path invertingOnlySteps(Path path) {
    return path instanceof P_Inverse inverse
        ? inverted(inverse.getSubPath())
        : withParts(path, Paths::invertingOnlySteps).orElse(path);
  }

  private static Path inverted(Path path) {
    if (path instanceof P_Inverse inverse) {
      return invertingOnlySteps(inverse.getSubPath());
    }
    if (path instanceof P_Seq both) {
      return new P_Seq(inverted(both.getRight()), inverted(both.getLeft()));
    }
    return withParts(path, Paths::inverted).orElseGet(() -> new P_Inverse(path));
  }

  /** False only if every match of a path takes a step. */
  static boolean canBeEmpty(Path path) {
    if (path instanceof P_Seq both) {
      return canBeEmpty(both.getLeft()) && canBeEmpty(both.getRight());
    }
    if (path instanceof P_Alt either) {
      return canBeEmpty(either.getLeft()) || canBeEmpty(either.getRight());
    }
    if (path instanceof P_Inverse || path instanceof P_OneOrMore1) {
      return canBeEmpty(((P_Path1) path).getSubPath());
    }
    return !(path instanceof P_Path0 || path instanceof P_NegPropSet);
  }

  /** A sequence, a choice or a repetition with each of its parts changed, and for others none. */
  public static Optional<Path> withParts(Path path, UnaryOperator<Path> change) {
    if (path instanceof P_Seq both) {
      return Optional.of(new P_Seq(change.apply(both.getLeft()), change.apply(both.getRight())));
    }
    if (path instanceof P_Alt either) {
      return Optional.of(
          new P_Alt(change.apply(either.getLeft()), change.apply(either.getRight())));
    }
    if (path instanceof P_ZeroOrOne perhaps) {
      return Optional.of(new P_ZeroOrOne(change.apply(perhaps.getSubPath())));
    }
    if (path instanceof P_ZeroOrMore1 any) {
      return Optional.of(new P_ZeroOrMore1(change.apply(any.getSubPath())));
    }
    if (path instanceof P_OneOrMore1 some) {
      return Optional.of(new P_OneOrMore1(change.apply(some.getSubPath())));
    }
    return Optional.empty();
  }
}
