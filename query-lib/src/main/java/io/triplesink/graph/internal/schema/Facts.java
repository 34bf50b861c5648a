package io.triplesink.graph.internal.schema;

import io.triplesink.graph.internal.toolkit.Keyspace;
import io.triplesink.graph.internal.toolkit.Notes;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and writes what {@code triplesink_state} records of one migration. */
public record Facts(Keyspace keyspace, long id) {
  /** Those of the keyspace's facts, by their names, that count for this migration. */
  Map<Fact, String> own(Map<String, String> all, Fact... sought) {
    Map<Fact, String> facts = new EnumMap<>(Fact.class);
    Stream.of(sought).forEach(fact -> facts.compute(fact, (key, none) -> all.get(name(fact))));
    return facts;
  }

  /** Those of some facts that are recorded, as of now. */
  public Map<Fact, String> get(Fact... facts) {
    return own(all().get(Stream.of(facts).map(this::name).toList()), facts);
  }

  public void record(Fact fact) {
    record(fact, Instant.now());
  }

  public void record(Fact fact, Object value) {
    all().put(name(fact), value.toString());
  }

  /** Records a stamp, unless a higher one is. */
  public void raise(Fact fact, long stamp) {
    all().put(List.of(name(fact)), Long.toString(stamp), stamp, 0);
  }

  public void forget(Fact fact) {
    all().delete(name(fact));
  }

  /** Moves between phases, and tells whether the keyspace is now in the new one. */
  public boolean move(Phase from, Phase to) {
    String phase = name(Fact.PHASE);
    return all().setIf(Map.of(phase, from.name()), Map.of(phase, to.name()))
        || all().get(phase).equals(Optional.of(to.name()));
  }

  /** A scope that belongs to this migration alone. */
  public Notes notes(String scope) {
    return new Notes(keyspace, scoped(scope));
  }

  /** The facts of every migration. */
  Notes all() {
    return new Notes(keyspace, "keyspace");
  }

  String name(Fact fact) {
    return fact.isShared() ? fact.key() : scoped(fact.key());
  }

  private String scoped(String name) {
    return id == 0 ? name : id + " " + name;
  }
}
