package io.triplesink.graph.internal.claim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** Digests of texts. */
public final class Digests {
  private Digests() {}

  public static MessageDigest named(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  public static byte[] of(MessageDigest digest, List<String> texts) {
    for (String text : texts) {
      digest.update(text.getBytes(UTF_8));
      digest.update((byte) 0xFF); // No UTF-8 holds this byte.
    }
    return digest.digest();
  }
}
