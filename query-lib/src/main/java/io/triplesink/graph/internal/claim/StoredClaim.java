package io.triplesink.graph.internal.claim;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Claim;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Triple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A claim: a triple in its collection, as one source asserts it. It is one row of each table.
 *
 * @param source empty if no one is named
 * @param spelling how its terms were written, if its cells do not say
 * @param properties as JSON, or empty text if it has none or they were not read. They are its
 *     value, and play no part in its equality.
 */
public record StoredClaim(
    String collection,
    Triple triple,
    String source,
    @Nullable Spelling spelling,
    String properties) {
  static final int SPREAD = 0x9E3779B9;

  public StoredClaim(String collection, Triple triple, String source, @Nullable Spelling spelling) {
    this(collection, triple, source, spelling, "");
  }

  public StoredClaim(String collection, Triple triple, String source) {
    this(collection, triple, source, null);
  }

  public StoredClaim(String collection, Triple triple) {
    this(collection, triple, "");
  }

  public static StoredClaim of(Change.OfTriple change) {
    if (!(change instanceof Change.Insert insert)) {
      return new StoredClaim(change.collection(), change.triple(), change.source());
    }
    Spelling spelling = insert.written() == null ? null : new Spelling.Terms(insert.written());
    return new StoredClaim(
        insert.collection(), insert.triple(), insert.source(), spelling, text(insert.properties()));
  }

  /** Properties as a claim holds them. */
  public static String text(ClaimProperties properties) {
    return properties.isEmpty() ? "" : properties.toString();
  }

  /** As the library gives it out. */
  public Claim asClaim() {
    return new Claim(triple, source, ClaimProperties.parse(properties));
  }

  public StoredClaim withProperties(String other) {
    return other.equals(properties)
        ? this
        : new StoredClaim(collection, triple, source, spelling, other);
  }

  public boolean hasProperties() {
    return !properties.isEmpty();
  }

  /** The collections of some claims. */
  public static Set<String> collections(Collection<StoredClaim> claims) {
    return claims.stream().map(StoredClaim::collection).collect(toSet());
  }

  public static List<Triple> triples(List<StoredClaim> claims) {
    List<Triple> triples = new ArrayList<>(claims.size());
    claims.forEach(claim -> triples.add(claim.triple()));
    return triples;
  }

  /** The same source's claim of other cells. */
  public StoredClaim with(Triple cells) {
    return new StoredClaim(collection, cells, source, null, properties);
  }

  public boolean hasSource() {
    return !source.isEmpty();
  }

  /** The same cells, with the empty source. */
  public StoredClaim withoutSource() {
    return new StoredClaim(collection, triple);
  }

  /** The same claim, as its cells spell it. */
  public StoredClaim cellsOnly() {
    return spelling == null ? this : with(triple);
  }

  public SourceName sourceName() {
    return new SourceName(collection, source);
  }

  /** A record's own hash multiplies by 31, as a string's does, so numbered cells would collide. */
  @Override
  public int hashCode() {
    int hash = collection.hashCode() * SPREAD + triple.s().hashCode();
    hash = (hash * SPREAD + triple.p().hashCode()) * SPREAD + triple.o().hashCode();
    return hash * SPREAD + source.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredClaim row
        && triple.equals(row.triple)
        && collection.equals(row.collection)
        && source.equals(row.source)
        && Objects.equals(spelling, row.spelling);
  }

  /** About how many bytes the cells take. */
  public int size() {
    int cells = triple.s().length() + triple.p().length() + triple.o().length();
    return collection.length()
        + cells
        + source.length()
        + properties.length()
        + (spelling == null ? 0 : spelling.size());
  }
}
