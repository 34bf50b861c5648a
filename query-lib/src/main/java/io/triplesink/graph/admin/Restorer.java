package io.triplesink.graph.admin;

/** Writes an export back, while its caller reads on. It is for one thread. */
public interface Restorer extends AutoCloseable {
  /** Where the export's history is continued, these come before any claim. */
  void add(Mark mark);

  /** Throws {@link IllegalArgumentException}, with the cause, if it would be refused or altered. */
  void add(String collection, Copy copy);

  /** Returns when all that was added is durable. */
  void flush();

  /** Notes that the restore is whole. */
  void finish();

  @Override
  void close();
}
