package io.triplesink.formats.record;

import java.util.function.Supplier;

/**
 * A source that a record is given from outside its value.
 *
 * @param name not asked of a bare header where sources are not kept; may throw {@link
 *     BadRecordException}
 */
public record GivenSource(Role role, Supplier<String> name) {
  /** What it means for the record's triples. */
  public enum Role {
    /** None is given. */
    ABSENT,
    /** It asserts those that name no source. */
    FALLBACK,
    /** The same, by a header that may be another program's, so an insert can do without it. */
    HEADER,
    /**
     * They are part of its next version, so each is an insert of its own. A retraction among them
     * only names a collection to replace it in, once all the parts are read.
     */
    PART,
    /** They are all of its next version. */
    WHOLE;

    /** Whether the record may hold nothing but that source's inserts. */
    public boolean isSole() {
      return this == PART || this == WHOLE;
    }
  }

  /** Marks a record whose header {@code source} is a user's {@code --source}, by being there. */
  public static final String NAMED_HEADER = "triplesink.source.named";

  public static final GivenSource NONE = new GivenSource(Role.ABSENT, () -> "");
}
