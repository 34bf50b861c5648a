package io.triplesink.graph.internal.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.triplesink.graph.internal.claim.WallClock;
import io.triplesink.graph.internal.cql.Cql;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Reads and writes one migration's part of {@code triplesink_state}. */
public record StateTable(Cql cql, String table, long id) {
  static final String FACTS = "keyspace";
  private static final String POSITIONS = "backfill";

  private static final String STARTS = "backfill began";

  /** The facts of every migration, by their names. */
  CompletableFuture<Map<String, String>> read() {
    return cql.rows(cql.statement("SELECT name, value FROM " + table + " WHERE scope = ?", FACTS))
        .thenApply(StateTable::byName);
  }

  /** Those of the facts that count for this migration. */
  Map<Fact, String> own(Map<String, String> all) {
    Map<Fact, String> facts = new EnumMap<>(Fact.class);
    Stream.of(Fact.values())
        .forEach(fact -> facts.compute(fact, (key, none) -> all.get(name(fact))));
    return facts;
  }

  String name(Fact fact) {
    return fact.isShared() ? fact.key() : scoped(fact.key());
  }

  /** A name that belongs to this migration alone. */
  String scoped(String name) {
    return id == 0 ? name : id + " " + name;
  }

  public void record(Fact fact) {
    put(FACTS, name(fact), Instant.now().toString());
  }

  public void record(Fact fact, Report report) {
    put(FACTS, name(fact), report.toString());
  }

  public void record(Fact fact, long stamp) {
    put(FACTS, name(fact), Long.toString(stamp));
  }

  public void forget(Fact fact) {
    delete(FACTS, name(fact));
  }

  /** Records a fact, unless another program already has. */
  void recordFirst(Fact fact, String value) {
    applyIf(insert() + " IF NOT EXISTS", FACTS, name(fact), value);
  }

  /** Records whose the keyspace is, unless that is recorded, and tells whose it now is. */
  public String claim(String tenant) {
    Row reply = applyIf(insert() + " IF NOT EXISTS", "tenant", "owner", tenant);
    return reply.getBoolean(0) ? tenant : requireNonNull(reply.getString("value"));
  }

  /** Moves between phases, and tells whether the keyspace is now in the new one. */
  public boolean move(Phase from, Phase to) {
    String update = "UPDATE " + table + " SET value = ? WHERE scope = ? AND name = ? IF value = ?";
    Row reply = applyIf(update, to.name(), FACTS, name(Fact.PHASE), from.name());
    return reply.getBoolean(0) || (reply.size() > 1 && to.name().equals(reply.getString(1)));
  }

  public Optional<String> position(String scan) {
    return get(scoped(POSITIONS), scan);
  }

  public void savePosition(String scan, String position) {
    put(scoped(POSITIONS), scan, position);
  }

  public void forgetPosition(String scan) {
    delete(scoped(POSITIONS), scan);
  }

  /** The stamp at which a backfill began, which is now unless it is being resumed. */
  public long begin(String backfill) {
    long began = get(scoped(STARTS), backfill).map(Long::valueOf).orElseGet(WallClock::stamp);
    put(scoped(STARTS), backfill, Long.toString(began));
    return began;
  }

  public void end(String backfill) {
    delete(scoped(STARTS), backfill);
  }

  private Optional<String> get(String scope, String name) {
    PreparedStatement select =
        cql.prepare("SELECT value FROM " + table + " WHERE scope = ? AND name = ?");
    return cql.all(select.bind(scope, name)).stream().findFirst().map(row -> row.getString(0));
  }

  /** Those of some facts that are recorded, as of now. */
  Map<Fact, String> get(Fact... facts) {
    PreparedStatement select =
        cql.prepare("SELECT name, value FROM " + table + " WHERE scope = ? AND name IN ?");
    return own(byName(cql.all(select.bind(FACTS, Stream.of(facts).map(this::name).toList()))));
  }

  private static Map<String, String> byName(List<Row> rows) {
    return rows.stream().collect(toMap(row -> Cql.text(row, 0), row -> Cql.text(row, 1)));
  }

  /** The reply to a conditional write, whose first column tells whether it was applied. */
  private Row applyIf(String query, Object... values) {
    return requireNonNull(cql.execute(cql.statement(query, values)).one());
  }

  private void put(String scope, String name, String value) {
    cql.execute(cql.statement(insert(), scope, name, value));
  }

  private void delete(String scope, String name) {
    cql.execute(
        cql.statement("DELETE FROM " + table + " WHERE scope = ? AND name = ?", scope, name));
  }

  String insert() {
    return "INSERT INTO " + table + " (scope, name, value) VALUES (?, ?, ?)";
  }
}
