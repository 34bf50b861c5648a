package io.triplesink.server.internal.write;

import static java.util.stream.Collectors.toSet;

import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.model.Correction;
import io.triplesink.graph.model.Sources;
import io.triplesink.graph.model.View;
import io.triplesink.graph.text.Printable;
import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Refusal;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Keeps a token's writes within its scope. Corrections hold for all readers, so a token with one
 * can neither make nor end any.
 */
record WriteScope(View view, Sources collection) {
  static WriteScope of(Call call, KnowledgeGraph graph) {
    return new WriteScope(call.grant().view(), graph.sources(call.collection()));
  }

  void check(List<Change.Edit> edits) {
    for (Change.Edit edit : edits) {
      checkSource(edit.source());
      if (edit instanceof Change.OfTriple one
          && view.hasScope()
          && Correction.isReserved(one.triple())) {
        throw corrects();
      }
    }
    checkEnding(
        edits.stream()
            .filter(Change.Retraction.class::isInstance)
            .map(Change.Edit::source)
            .collect(toSet()));
  }

  void checkSource(String source) {
    if (!view.allows(source)) {
      throw new Refusal(
          HttpStatus.FORBIDDEN_403,
          source.isEmpty()
              ? "a token with a scope has to name a source in it"
              : "the source " + Printable.quoted(source) + " is outside the token's scope");
    }
  }

  /** For the sources that are to be replaced or retracted. */
  void checkEnding(Set<String> sources) {
    if (view.hasScope()
        && !sources.isEmpty()
        && collection.corrections().anyMatch(made -> sources.contains(made.source()))) {
      throw corrects();
    }
  }

  private static Refusal corrects() {
    return new Refusal(
        HttpStatus.FORBIDDEN_403,
        "a token with a scope can neither make a correction nor take one back");
  }
}
