package io.triplesink.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triplesink.cli.terminal.Terminal;
import io.triplesink.formats.codec.Decoder;
import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Decoded.Entry;
import io.triplesink.formats.record.FormatSettings;
import io.triplesink.formats.record.Origin;
import io.triplesink.formats.record.Piece;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Warns, once, of a blank node's label that two files have. Tools number their labels from the
 * start of each file, so it is enough to remember the first ones.
 */
final class SharedLabels {
  private static final int LABELS = 100_000;
  private static final Pattern MAY_HOLD_LABEL = Pattern.compile("_:|\"b\"");

  private final Decoder decoder =
      new Decoder(new Settings(Map.of(FormatSettings.NAMED_GRAPHS.name(), "merge")), false);
  private final Origin origin = new Origin(() -> "default", "", null);
  private final Map<String, String> files = new HashMap<>();
  private boolean warned;

  void see(Input input, Piece piece) {
    if (warned
        || !input.format().keepsLabels()
        || !MAY_HOLD_LABEL.matcher(new String(piece.value(), ISO_8859_1)).find()) {
      return;
    }
    for (Entry entry : entries(piece)) {
      if (entry.change() instanceof Change.OfTriple change) {
        see(input.name(), change.triple().s());
        see(input.name(), change.triple().o());
      }
    }
  }

  private void see(String file, String cell) {
    if (warned || !cell.startsWith("_:")) {
      return;
    }
    String first = files.size() < LABELS ? files.putIfAbsent(cell, file) : files.get(cell);
    if (first != null && !first.equals(file)) {
      warned = true;
      Terminal.say(
          "Warning: %s and %s share the blank node %s, which becomes one node. If they are not parts"
              + " of one dump, use --blank-nodes file.",
          first, file, Printable.quoted(cell));
    }
  }

  private List<Entry> entries(Piece piece) {
    try {
      return decoder.decode(piece.value(), piece.contentType(), origin).entries();
    } catch (BadRecordException e) {
      // Whoever stores the record reports it.
      return List.of();
    }
  }
}
