package io.triplesink.benchmarks.data;

import io.triplesink.graph.model.Triple;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.SplittableRandom;

/**
 * A graph that takes no memory, since each triple follows from its index and a fixed seed.
 *
 * <p>An entity has a type, a label, a comment and five links. Types, the predicates of links and
 * their targets are drawn by Zipf's law, so a few are everywhere and most are rare.
 */
public final class SkewedTriples extends AbstractList<Triple> implements RandomAccess {
  public static final String LABEL = "http://www.w3.org/2000/01/rdf-schema#label";

  private static final String TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
  private static final String COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment";
  private static final long SEED = 20_260_101L << 32;
  private static final int ATTRIBUTES = 3;
  private static final int LINKS = 5;
  private static final int PER_ENTITY = ATTRIBUTES + LINKS;
  private static final int TYPES = 100;
  private static final int PREDICATES = 200;

  private final int size;

  SkewedTriples(int size) {
    this.size = size;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Triple get(int index) {
    SplittableRandom random = new SplittableRandom(SEED + Objects.checkIndex(index, size));
    int number = index / PER_ENTITY;
    int slot = index % PER_ENTITY;
    String s = entity(number);
    return switch (slot) {
      case 0 -> new Triple(s, TYPE, "http://example.org/schema/Type" + zipf(random, TYPES));
      case 1 -> new Triple(s, LABEL, "entity " + number);
      case 2 ->
          new Triple(s, COMMENT, "What a document says of " + random.nextLong() + ", in short.");
      default -> {
        // Each link has its own residue class of targets, so no two links of an entity are equal.
        int target = zipf(random, size / PER_ENTITY / LINKS) * LINKS + slot - ATTRIBUTES;
        yield new Triple(s, link(zipf(random, PREDICATES)), entity(target));
      }
    };
  }

  /** A rank below the bound, with a chance of about one over the rank. */
  private static int zipf(SplittableRandom random, int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }

  /** Scrambled, so that the order of arrival is not the order of the keys. */
  private static String entity(int number) {
    return "http://example.org/entity/" + Integer.toHexString(number * 0x9E3779B1);
  }

  private static String link(int rank) {
    return "http://example.org/schema/link" + rank;
  }
}
