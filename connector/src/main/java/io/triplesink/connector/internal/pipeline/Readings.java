package io.triplesink.connector.internal.pipeline;

import io.triplesink.connector.internal.record.LayoutQuestions;
import io.triplesink.connector.internal.record.Reading;
import io.triplesink.connector.internal.record.RecordReader;
import io.triplesink.graph.KnowledgeGraph;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads records. What a source or a long triple means depends on its keyspace's layout, which
 * another thread finds out, so that an outage holds up the records and not the task's thread.
 */
final class Readings {
  private record Question(
      SinkRecord record, CompletableFuture<LayoutQuestions> answer, long since) {}

  private final RecordReader reader;
  private final CompletableFuture<KnowledgeGraph> connected;
  private final TaskThreads threads;
  private final Executor asker;
  private volatile @Nullable Question open;

  /** Most records leave nothing to ask, and so use these in turn. */
  private LayoutQuestions spare;

  Readings(RecordReader reader, CompletableFuture<KnowledgeGraph> connected, TaskThreads threads) {
    this.reader = reader;
    this.connected = connected;
    this.threads = threads;
    this.asker = threads.pool(1);
    this.spare = new LayoutQuestions(connected);
  }

  /** Empty if there is no answer by a {@link System#nanoTime}. The record must then come again. */
  @SuppressWarnings("ReferenceEquality") // An answer is for one delivery of a record.
  Optional<Reading> read(SinkRecord record, long end) {
    LayoutQuestions questions = spare.withoutAnswers();
    while (true) {
      Question question = open;
      if (question != null) {
        if (!isAnswered(question, end)) {
          return Optional.empty();
        }
        open = null;
        questions = question.record() == record ? question.answer().join() : questions;
      }
      Optional<Reading> reading = reader.read(record, questions);
      if (reading.isPresent()) {
        return reading;
      }
      spare = new LayoutQuestions(connected);
      ask(record, questions);
    }
  }

  /** How long a record has been waiting for its answer. */
  double stalledSeconds() {
    Question question = open;
    return question == null || question.answer().isDone()
        ? 0
        : (System.nanoTime() - question.since()) / 1e9;
  }

  private void ask(SinkRecord record, LayoutQuestions questions) {
    CompletableFuture<LayoutQuestions> answer =
        connected.thenApplyAsync(
            graph -> {
              questions.answer(graph);
              return questions;
            },
            asker);
    var unused = threads.watch(answer);
    open = new Question(record, answer, System.nanoTime());
  }

  /** A failure is no answer. It fails the task at its next call. */
  private static boolean isAnswered(Question question, long end) {
    try {
      question.answer().get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }
}
