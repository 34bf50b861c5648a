package io.triplesink.graph.change;

/**
 * Changes that are gathered, each with its own stamp, to be written together. It keeps less of them
 * than they take as objects. It is for one thread at a time.
 */
public interface Write {
  /** This makes no request. */
  Write add(Change change, long stamp);

  /**
   * Returns when all are durable. One that a later change has overtaken has no effect. After a
   * failure, it may be called again.
   */
  void send();
}
