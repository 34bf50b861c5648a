package io.triplesink.connector.internal.record;

import io.triplesink.connector.internal.outage.Outages;
import io.triplesink.graph.KnowledgeGraph;
import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.failure.Futures;
import io.triplesink.graph.model.Correction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What one record needs to know of its keyspaces: whose they are, and whether they keep sources and
 * properties, and hold its long triples and malformed literals. Decoding notes what cannot be
 * answered at once, and is repeated once the keyspaces have been asked. It is for one thread at a
 * time.
 */
public final class LayoutQuestions {
  /** What some layouts keep, and others do not. */
  enum Kept {
    SOURCES,
    PROPERTIES,
    ANY_LITERAL
  }

  private record Question(String keyspace, Kept kept) {
    CompletableFuture<Boolean> ask(KnowledgeGraph graph) {
      ChangeWriter store = graph.inKeyspace(keyspace).changes();
      return switch (kept) {
        case SOURCES -> store.holdsSources();
        case PROPERTIES -> store.holdsProperties();
        case ANY_LITERAL -> store.holdsAnyLiteral();
      };
    }
  }

  private final CompletableFuture<KnowledgeGraph> connected;
  private final Map<String, Consumer<ChangeWriter>> unowned = new LinkedHashMap<>();
  private final Set<Question> unasked = new HashSet<>();
  private final Map<Question, Boolean> answers = new HashMap<>();
  private final Set<Reading.Routed> undecided = new HashSet<>();
  private final Set<Reading.Routed> held = new HashSet<>();
  private final Map<Reading.Routed, IllegalArgumentException> refused = new HashMap<>();

  public LayoutQuestions(CompletableFuture<KnowledgeGraph> connected) {
    this.connected = connected;
  }

  /** Forgets what the last record was told, since a migration may have changed it. */
  public LayoutQuestions withoutAnswers() {
    answers.clear();
    return this;
  }

  public boolean areAnswered() {
    return unowned.isEmpty() && unasked.isEmpty() && undecided.isEmpty();
  }

  /** Asks the keyspaces, for as long as an outage lasts. */
  public void answer(KnowledgeGraph graph) {
    unowned.forEach(
        (name, ask) -> Outages.waitOut(() -> ask.accept(graph.inKeyspace(name).changes())));
    unowned.clear();
    for (Question question : unasked) {
      answers.put(question, Outages.waitOut(() -> Futures.await(question.ask(graph))));
    }
    unasked.clear();
    for (Reading.Routed routed : undecided) {
      try {
        Outages.waitOut(
            () ->
                graph.inKeyspace(routed.keyspace()).changes().check((Change.Edit) routed.change()));
        held.add(routed);
      } catch (IllegalArgumentException refusal) {
        refused.put(routed, refusal);
      }
    }
    undecided.clear();
  }

  /** Notes how to find out whose a keyspace is. */
  void askOwner(String keyspace, Consumer<ChangeWriter> question) {
    unowned.putIfAbsent(keyspace, question);
  }

  /** A guess, unless the questions {@link #areAnswered} afterwards. It never waits. */
  boolean keeps(String keyspace, Kept kept) {
    Question question = new Question(keyspace, kept);
    if (!answers.containsKey(question) && !unasked.contains(question)) {
      CompletableFuture<Boolean> answer =
          connected.isDone() ? question.ask(connected.join()) : new CompletableFuture<>();
      if (answer.isDone() && !answer.isCompletedExceptionally()) {
        answers.put(question, answer.join());
      } else {
        unasked.add(question);
      }
    }
    return answers.getOrDefault(question, true);
  }

  /** Throws {@link IllegalArgumentException} for a change that is known to be too long. */
  void check(Change change, Supplier<String> keyspace) {
    if (change instanceof Change.OfTriple one
        && (!one.fitsEveryLayout() || Correction.isReserved(one.triple()))) {
      Reading.Routed routed = new Reading.Routed(keyspace.get(), change);
      IllegalArgumentException refusal = refused.get(routed);
      if (refusal != null) {
        throw refusal;
      }
      if (!held.contains(routed) && unasked.isEmpty()) {
        undecided.add(routed);
      }
    }
  }
}
