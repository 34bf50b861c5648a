package io.triplesink.graph.internal.engine.words;

/**
 * What is known of one collection's words.
 *
 * @param raised no word was ever deleted at a later stamp, and no triple removed. It only rises.
 * @param segments how many are open
 * @param unfilled whether the collection has triples from before the index, which it may lack
 */
public record WordFence(long raised, int segments, boolean unfilled) {
  static final WordFence NONE = new WordFence(0, 1, false);

  /** The stamp at which words are written: above every deletion of them so far. */
  public long stamp() {
    return raised + 1;
  }

  public WordFence raisedTo(long stamp) {
    return new WordFence(stamp, segments, unfilled);
  }
}
