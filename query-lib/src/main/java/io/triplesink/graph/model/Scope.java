package io.triplesink.graph.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Some named sources. No name or prefix starts with another prefix, so each allows its own. */
final class Scope {
  private final Set<String> names = new HashSet<>();
  private final NavigableSet<String> prefixes = new TreeSet<>();

  /** Worked out when it is first needed. Threads that race get the same. */
  private @Nullable String digest;

  Scope(Collection<String> names, Collection<String> prefixes) {
    for (String prefix : new TreeSet<>(prefixes)) {
      if (!prefix.isEmpty() && !hasPrefixOf(prefix)) {
        this.prefixes.add(prefix);
      }
    }
    names.stream().filter(name -> !name.isEmpty() && !hasPrefixOf(name)).forEach(this.names::add);
  }

  Set<String> names() {
    return Collections.unmodifiableSet(names);
  }

  Set<String> prefixes() {
    return Collections.unmodifiableSet(prefixes);
  }

  boolean allows(String source) {
    return names.contains(source) || hasPrefixOf(source);
  }

  /** The sources that are in both. With no prefix, the other's size alone sets the cost. */
  Scope and(Scope other) {
    List<String> shared = new ArrayList<>();
    List<String> starts = new ArrayList<>();
    other.names.stream().filter(this::allows).forEach(shared::add);
    if (!other.prefixes.isEmpty()) {
      names.stream().filter(other::hasPrefixOf).forEach(shared::add);
      prefixes.stream().filter(other::hasPrefixOf).forEach(starts::add);
      other.prefixes.stream().filter(this::hasPrefixOf).forEach(starts::add);
    }
    return new Scope(shared, starts);
  }

  String digest() {
    String known = digest;
    if (known == null) {
      List<String> parts = new ArrayList<>(new TreeSet<>(names));
      parts.add("");
      parts.addAll(prefixes);
      known = digest(parts);
      digest = known;
    }
    return known;
  }

  static String digest(List<String> texts) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      texts.forEach(text -> sha.update((text.length() + ":" + text).getBytes(UTF_8)));
      return HexFormat.of().formatHex(sha.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean hasPrefixOf(String text) {
    String nearest = prefixes.floor(text);
    return nearest != null && text.startsWith(nearest);
  }
}
