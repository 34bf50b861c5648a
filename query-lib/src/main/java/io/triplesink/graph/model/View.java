package io.triplesink.graph.model;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which claims a reader sees. A triple shows if any of its claims does. A view can be narrowed, and
 * never widened. Building one takes time for each source, so keep it for as long as it holds.
 *
 * <pre>{@code
 * graph.through(View.ofSources(List.of("doc-7")).where("confidence>=0.5")).getS("zoo", "otter")
 * }</pre>
 */
public final class View {
  /** Shows every claim. */
  public static final View ALL = new View(null, List.of(), false);

  /**
   * Shows every claim as it is stored: {@linkplain Correction corrections} are triples like any
   * other, and have no effect.
   */
  public static final View RAW = new View(null, List.of(), true);

  private final @Nullable Scope scope;
  private final List<PropertyTest> tests;
  private final boolean raw;

  private View(@Nullable Scope scope, List<PropertyTest> tests, boolean raw) {
    this.raw = raw;
    this.scope = scope;
    this.tests = tests;
  }

  /** Shows only the claims of these sources, and so with none, nothing. */
  public static View ofSources(Collection<String> names) {
    return ofSources(names, List.of());
  }

  /**
   * Shows only the claims of the sources that have one of some names or prefixes. An empty name or
   * prefix allows nothing, so a claim with no source never shows.
   */
  public static View ofSources(Collection<String> names, Collection<String> prefixes) {
    return new View(new Scope(names, prefixes), List.of(), false);
  }

  /**
   * A copy without the claims that fail a test or lack its property.
   *
   * @param test a name, one of {@code = != < <= > >=}, and a value, which may be in double quotes.
   *     Two numbers compare as numbers, and anything else as text.
   */
  public View where(String test) {
    return and(new View(null, List.of(PropertyTest.parse(test)), false));
  }

  /** Shows the claims that both views do, as they are stored if either is {@link #RAW}. */
  public View and(View other) {
    Scope both = scope == null ? other.scope : other.scope == null ? scope : scope.and(other.scope);
    return new View(
        both,
        Stream.concat(tests.stream(), other.tests.stream()).distinct().toList(),
        raw || other.raw);
  }

  /** Whether it shows only some sources. */
  public boolean hasScope() {
    return scope != null;
  }

  /** Whether it tests any property. */
  public boolean hasTests() {
    return !tests.isEmpty();
  }

  /** Whether it leaves the corrections unapplied. */
  public boolean isRaw() {
    return raw;
  }

  /** Whether it has no scope and no test, and so shows every claim. */
  public boolean showsAll() {
    return !hasScope() && !hasTests();
  }

  /** The names in its scope, but for those that a prefix covers. */
  public Set<String> sources() {
    return scope == null ? Set.of() : scope.names();
  }

  /** The prefixes in its scope, but for those that another covers. */
  public Set<String> sourcePrefixes() {
    return scope == null ? Set.of() : scope.prefixes();
  }

  /** Whether a source is in its scope, as every source is if it has none. */
  public boolean allows(String source) {
    return scope == null || scope.allows(source);
  }

  /** Whether these pass all of its tests. */
  public boolean passes(ClaimProperties properties) {
    return tests.stream().allMatch(test -> test.passes(properties));
  }

  /** A short text that only views with the same scope and tests share, as a key for a cache. */
  public String key() {
    String tested =
        hasTests() ? Scope.digest(tests.stream().map(PropertyTest::toString).toList()) : "";
    return (scope == null ? "" : scope.digest()) + (raw ? "!" : "/") + tested;
  }
}
