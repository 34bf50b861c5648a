package io.triplesink.server.internal.join;

import io.triplesink.server.internal.limit.Budget;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.atlas.iterator.IteratorCloseable;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/**
 * Rows in batches, each four times as large as the last. So a query that stops early reads little
 * more than it uses, and a long one has many lookups to weigh against a scan.
 */
final class Batches implements IteratorCloseable<List<Binding>> {
  static final int LARGEST = 4096;
  private static final long MOST_CHARACTERS = 8 << 20;

  private final Iterator<Binding> rows;
  private final int largest;
  private final @Nullable AtomicBoolean cancelled;
  private int size;
  private long characters;

  Batches(Iterator<Binding> rows, int first, int largest, ExecutionContext context) {
    this.rows = rows;
    this.size = Math.min(first, largest);
    this.largest = largest;
    this.cancelled = context.getCancelSignal();
  }

  @Override
  public boolean hasNext() {
    if (cancelled != null && cancelled.get()) {
      throw new QueryCancelledException();
    }
    return rows.hasNext();
  }

  @Override
  public List<Binding> next() {
    List<Binding> batch = new ArrayList<>();
    characters = 0;
    do {
      Binding row = Budget.check(rows.next());
      row.forEach(this::weigh);
      batch.add(row);
    } while (batch.size() < size && characters < MOST_CHARACTERS && rows.hasNext());
    size = Math.min(4 * size, largest);
    return batch;
  }

  @Override
  public void close() {
    Iter.close(rows);
  }

  private void weigh(Var name, Node term) {
    if (term.isURI()) {
      characters += term.getURI().length();
    } else if (term.isLiteral()) {
      characters += term.getLiteralLexicalForm().length();
    }
  }
}
