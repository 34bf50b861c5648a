package io.triplesink.graph.internal.graph;

import io.triplesink.graph.change.BulkWriter;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.internal.query.CorrectionCache;
import io.triplesink.graph.model.Correction;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a collection's corrections within their limit, and lets their writer read them at once. */
final class CorrectingWriter implements BulkWriter {
  private static final int MOST_NOTED = 1000;

  private final BulkWriter out;
  private final CorrectionCache corrections;
  private final Set<String> corrected = new HashSet<>();
  private final Set<Change.Retraction> retracted = new HashSet<>();

  CorrectingWriter(BulkWriter out, CorrectionCache corrections) {
    this.out = out;
    this.corrections = corrections;
  }

  @Override
  public void add(List<? extends Change.Edit> changes) {
    for (Change.Edit change : changes) {
      if (change instanceof Change.Retraction retraction) {
        retracted.add(retraction);
      } else if (Correction.isReserved(((Change.OfTriple) change).triple())) {
        corrections.admit(change);
        corrected.add(change.collection());
      }
    }
    out.add(changes);
    if (retracted.size() > MOST_NOTED) {
      retracted.forEach(each -> corrected.add(each.collection()));
      retracted.clear();
    }
  }

  @Override
  public void replace(String collection, String source) {
    out.replace(collection, source);
  }

  @Override
  public Map<Change.Retraction, Boolean> finishReplacing() {
    Map<Change.Retraction, Boolean> replaced = out.finishReplacing();
    retracted.addAll(replaced.keySet());
    forget();
    return replaced;
  }

  @Override
  public void flush() {
    out.flush();
    forget();
  }

  @Override
  public void close() {
    out.close();
    forget();
  }

  private void forget() {
    corrected.forEach(corrections::forget);
    retracted.forEach(each -> corrections.forget(each.collection(), each.source()));
    corrected.clear();
    retracted.clear();
  }
}
