package io.triplesink.graph.internal.layout;

import io.triplesink.graph.internal.table.Select;
import io.triplesink.graph.internal.table.TableRow;
import java.util.List;

/** Another place for a row, for when its usual one is crowded. */
public interface Overflow {
  /** Tells the crowded prefix from all others, in any table. Every insert asks for it. */
  List<String> prefix();

  /** The row that sends readers there. Its key is the crowded prefix, and then empty text. */
  TableRow marker();

  /** The row, in that place. */
  TableRow row();

  /** The rows of the prefix beside the marker, which is the first of them. */
  Select crowd();

  /** The keys of the prefix's triples, each once however many assert it. */
  Plan triples();

  /** How many rows make a crowd. */
  int limit();
}
