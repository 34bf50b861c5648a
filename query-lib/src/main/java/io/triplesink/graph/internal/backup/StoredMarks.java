package io.triplesink.graph.internal.backup;

import io.triplesink.graph.admin.Mark;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.schema.Fact;
import io.triplesink.graph.internal.schema.Schema;
import io.triplesink.graph.internal.toolkit.Bookkeeping;
import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Mutation;
import io.triplesink.graph.internal.toolkit.Mutations;
import io.triplesink.graph.internal.toolkit.fence.Fences;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.Table;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The fences and checkpoints of a keyspace, as marks. A deletion or retraction that is unfinished
 * counts as not begun: an export has what is left of its claims, and its record comes again.
 */
record StoredMarks(Schema schema) {
  void read(Predicate<String> chosen, Consumer<Mark> action) {
    forEachRow(
        Bookkeeping.FENCES,
        row -> {
          if (chosen.test(row.text(0)) && number(row, 2) > 0) {
            action.accept(new Mark(Mark.Kind.DELETION, row.text(0), List.of(number(row, 2))));
          }
        });
    forEachRow(
        Bookkeeping.SOURCE_FENCES,
        row -> {
          long raised = number(row, row.text("source").isEmpty() ? 1 : 2);
          action.accept(new Mark(Mark.Kind.FENCE, row.text(0), List.of(raised, number(row, 2))));
        });
    forEachRow(
        Bookkeeping.CHECKPOINTS,
        row -> {
          List<Long> numbers = IntStream.rangeClosed(1, 4).mapToObj(i -> number(row, i)).toList();
          action.accept(new Mark(Mark.Kind.CHECKPOINT, row.text(0), numbers));
        });
  }

  void write(List<Mark> marks) {
    Keyspace keyspace = schema.keyspace();
    Fences<String> collections = Fences.ofCollections(keyspace);
    Fences<String> others = new Fences<>(keyspace, Bookkeeping.SOURCE_FENCES, digest -> digest);
    Map<String, Long> deleted = stamps(marks, Mark.Kind.DELETION, 0);
    Map<String, Long> finished = stamps(marks, Mark.Kind.FENCE, 1);
    List<Mutation> all = collections.raising(deleted);
    all.addAll(collections.finishing(deleted));
    all.addAll(others.raising(stamps(marks, Mark.Kind.FENCE, 0)));
    all.addAll(others.finishing(finished));
    all.addAll(checkpoints(marks));
    keyspace.send(all);
    // A collection's highest erasure is among these.
    raise(Fact.ERASED_UNTIL, finished);
    raise(Fact.RESTORED_UNTIL, stamps(marks, Mark.Kind.COPIED, 0));
  }

  private void raise(Fact fact, Map<String, Long> stamps) {
    if (!stamps.isEmpty()) {
      schema.facts(schema.writable().migration()).raise(fact, Collections.max(stamps.values()));
    }
  }

  private List<Mutation> checkpoints(List<Mark> marks) {
    Mutations.Batch rows = schema.keyspace().mutations().inserts();
    long now = WallClock.stamp();
    for (Mark mark : marks) {
      if (mark.kind() == Mark.Kind.CHECKPOINT) {
        List<Long> n = mark.numbers();
        List<Object> values =
            List.of(mark.key(), n.get(0).intValue(), n.get(1), n.get(2), n.get(3));
        rows.accept(new TableRow(Bookkeeping.CHECKPOINTS, values), now);
      }
    }
    return rows.mutations();
  }

  private void forEachRow(Table table, Consumer<TableRow> action) {
    if (schema.current().has(table)) {
      schema.keyspace().scan(Plan.whole(table)).forEach(action);
    }
  }

  private static Map<String, Long> stamps(List<Mark> marks, Mark.Kind kind, int number) {
    Map<String, Long> stamps = new HashMap<>();
    marks.stream()
        .filter(mark -> mark.kind() == kind && mark.numbers().get(number) > 0)
        .forEach(mark -> stamps.put(mark.key(), mark.numbers().get(number)));
    return stamps;
  }

  /** One that was never written reads as empty text. */
  private static long number(TableRow row, int column) {
    return row.values().get(column) instanceof Number number ? number.longValue() : 0;
  }
}
