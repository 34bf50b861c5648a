package io.triplesink.graph.admin;

import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.Triple;
import java.util.List;

/**
 * A claim as an export keeps it.
 *
 * @param stamp its own or, where the tables keep none, the lowest that it can have
 * @param spelling the values of its row, if they say more than its cells do, and otherwise none
 */
public record Copy(
    Triple triple, String source, long stamp, List<String> spelling, ClaimProperties properties) {
  /** About how many bytes it takes. */
  public int size() {
    int cells = triple.s().length() + triple.p().length() + triple.o().length();
    return source.length()
        + properties.toString().length()
        + (spelling.isEmpty() ? cells : 2 * cells);
  }
}
