package io.triplesink.formats.record;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a record from outside its value.
 *
 * @param collection asked only if the record names none; may throw {@link BadRecordException}
 * @param scope identifies the record: the blank nodes of a document get the same labels in the same
 *     scope, and other labels in another
 * @param base the base IRI; without one a relative IRI is bad
 */
public record Origin(
    Supplier<String> collection,
    String scope,
    @Nullable String base,
    GivenSource source,
    Destination destination) {
  /** An origin whose changes must fit every layout. */
  public Origin(Supplier<String> collection, String scope, @Nullable String base) {
    this(collection, scope, base, GivenSource.NONE, Destination.ANY);
  }
}
