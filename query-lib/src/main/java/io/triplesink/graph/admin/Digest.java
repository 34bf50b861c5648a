package io.triplesink.graph.admin;

import java.math.BigInteger;

/**
 * Stands for a set of claims, whatever their order, layout or collection: the sum, modulo 2^256, of
 * the SHA-256 of each. That is taken over its subject, predicate, object, source and any properties
 * in UTF-8, each followed by the byte 0xFF. Exports keep it, so it never changes.
 *
 * @param sum as 64 hexadecimal digits
 */
public record Digest(long claims, String sum) {
  private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(256);

  public static final Digest NONE = of(0, BigInteger.ZERO);

  public static Digest of(long claims, BigInteger sum) {
    return new Digest(claims, "%064x".formatted(sum.mod(MODULUS)));
  }

  /** That of two sets which have no claim in common. */
  public Digest plus(Digest other) {
    return of(claims + other.claims, new BigInteger(sum, 16).add(new BigInteger(other.sum, 16)));
  }
}
