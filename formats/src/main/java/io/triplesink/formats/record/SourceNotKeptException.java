package io.triplesink.formats.record;

/**
 * A record needs a source that its keyspace would drop. The record is sound, and others like it
 * will follow, so whoever reads a file should stop rather than skip it.
 */
public final class SourceNotKeptException extends BadRecordException {
  private SourceNotKeptException(String message) {
    super(message);
  }

  /** For a source that a user has named. {@code what} begins the message, and says where. */
  public static SourceNotKeptException named(String what) {
    return new SourceNotKeptException(
        what
            + ", but "
            + Destination.KEEPS_NO_SOURCES
            + ". Or drop the sources, with named.graphs=merge or load --named-graphs merge");
  }

  /** For a removal that a header or an extractor's id would narrow to one source. */
  public static SourceNotKeptException removal() {
    return new SourceNotKeptException(
        "the record removes only what its header source or its document asserts, but "
            + Destination.KEEPS_NO_SOURCES
            + ". Or leave that header or id out, to remove it whoever asserts it");
  }
}
