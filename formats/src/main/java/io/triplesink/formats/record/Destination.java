package io.triplesink.formats.record;

import io.triplesink.graph.change.Change;
import io.triplesink.graph.change.ChangeWriter;
import io.triplesink.graph.change.Keys;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What decoding must know of the keyspaces that a record's changes are for. */
public interface Destination {
  /** Ends a sentence about something that needs sources. */
  String KEEPS_NO_SOURCES =
      "the keyspace keeps no sources, or is in a migration with a layout that keeps none. Give a new"
          + " one schema.layout=sharded (load --layout sharded), or move this one with triplesink"
          + " migrate run --to sharded; end a migration with migrate finish or abandon";

  /** Takes only what every layout holds. */
  Destination ANY =
      new Destination() {
        @Override
        public boolean keepsSources(@Nullable String tenant) {
          return false;
        }

        @Override
        public boolean keepsProperties(@Nullable String tenant) {
          return false;
        }

        @Override
        public boolean keepsAnyLiteral(@Nullable String tenant) {
          return false;
        }

        @Override
        public void check(Decoded.Entry entry) {
          if (entry.change() instanceof Change.OfTriple change && !change.fitsEveryLayout()) {
            Keys.checkFits(change.collection(), change.triple());
          }
        }
      };

  /** One keyspace, given the way to wait for its answers. */
  static Destination of(ChangeWriter keyspace, Predicate<CompletableFuture<Boolean>> await) {
    return new Destination() {
      @Override
      public boolean keepsSources(@Nullable String tenant) {
        return await.test(keyspace.holdsSources());
      }

      @Override
      public boolean keepsProperties(@Nullable String tenant) {
        return await.test(keyspace.holdsProperties());
      }

      @Override
      public boolean keepsAnyLiteral(@Nullable String tenant) {
        return await.test(keyspace.holdsAnyLiteral());
      }

      @Override
      public void check(Decoded.Entry entry) {
        keyspace.check((Change.Edit) entry.change());
      }
    };
  }

  /** Asked only of a record that names a source, since the answer may have to be waited for. */
  boolean keepsSources(@Nullable String tenant);

  /** The same for a record that has properties. */
  boolean keepsProperties(@Nullable String tenant);

  /**
   * Whether a literal that RDF does not have is kept as it was written. It is asked only of a
   * record that has one. Whoever does not know the keyspace leaves the triple to those who do.
   */
  default boolean keepsAnyLiteral(@Nullable String tenant) {
    return true;
  }

  /** Throws {@link IllegalArgumentException} for a change that its keyspace cannot hold. */
  void check(Decoded.Entry entry);
}
