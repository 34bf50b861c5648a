package io.triplesink.graph.internal.claim;

import io.triplesink.graph.admin.Digest;
import io.triplesink.graph.model.Triple;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.List;

/** Works out the {@link Digest} of claims that come one by one, each once. */
public final class ClaimSum {
  private final MessageDigest sha = Digests.named("SHA-256");
  private BigInteger sum = BigInteger.ZERO;
  private long claims;

  /** The properties are as {@link StoredClaim} has them. */
  public void add(Triple triple, String source, String properties) {
    List<String> texts = List.of(triple.s(), triple.p(), triple.o(), source, properties);
    byte[] own = Digests.of(sha, properties.isEmpty() ? texts.subList(0, 4) : texts);
    sum = sum.add(new BigInteger(1, own));
    claims++;
  }

  public Digest digest() {
    return Digest.of(claims, sum);
  }
}
