package io.triplesink.graph.settings;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every setting of the store. */
public final class StoreSettings {
  /** The prefix of settings that go to the Cassandra driver as they are. */
  public static final String DRIVER_PREFIX = "datastax-java-driver.";

  public static final Setting<List<InetSocketAddress>> CONTACT_POINTS =
      new Setting<>(
          "cassandra.contact.points",
          "127.0.0.1:9042",
          Parsers::addresses,
          "Cassandra nodes, as `host[:port]`, separated by commas.");
  public static final Setting<String> KEYSPACE =
      new Setting<>(
          "cassandra.keyspace",
          null,
          Parsers::keyspace,
          "The keyspace of the triples (unless tenants are on) and of the connector's checkpoints.");
  public static final Setting<String> DATACENTER =
      text("cassandra.local.datacenter", "The local datacenter. By default, the contact points'.");
  public static final Setting<ConsistencyLevel> CONSISTENCY =
      new Setting<>(
          "cassandra.consistency.level",
          "LOCAL_QUORUM",
          Parsers::consistency,
          "`LOCAL_QUORUM`, `QUORUM`, `EACH_QUORUM` or `ALL`. A weaker level would void the fence.");
  public static final Setting<String> USERNAME =
      text("cassandra.username", "The role to log in as.");
  public static final Setting<String> PASSWORD = text("cassandra.password", "The role's password.");
  public static final Setting<Boolean> SSL =
      flag("cassandra.ssl.enabled", false, "Use TLS. Naming a truststore or keystore also does.");
  public static final Setting<String> TRUSTSTORE =
      text(
          "cassandra.ssl.truststore.path",
          "A PKCS12 or JKS file of the certificates to trust. By default, the JVM's.");
  public static final Setting<String> TRUSTSTORE_PASSWORD =
      text("cassandra.ssl.truststore.password", "The truststore's password.");
  public static final Setting<String> KEYSTORE =
      text("cassandra.ssl.keystore.path", "A PKCS12 or JKS file with the client's certificate.");
  public static final Setting<String> KEYSTORE_PASSWORD =
      text("cassandra.ssl.keystore.password", "The password of the keystore and of its key.");
  public static final Setting<Boolean> HOSTNAME_VALIDATION =
      flag(
          "cassandra.ssl.hostname.validation",
          true,
          "Check that each node's certificate names its host.");
  public static final Setting<Boolean> CREATE_SCHEMA =
      flag("schema.create", true, "Create a missing keyspace or table before the first write.");
  public static final Setting<Map<String, String>> REPLICATION =
      new Setting<>(
          "schema.replication",
          "",
          Parsers::replication,
          "A new keyspace's replicas: a number, or a map such as `{'dc1': 3, 'dc2': 3}`. By"
              + " default, up to 3 in the local datacenter.");
  public static final Setting<LayoutKind> LAYOUT =
      choice(
          "schema.layout",
          LayoutKind.FOUR_TABLE,
          "A new keyspace's [layout](layouts.md): `four_table`, `sharded` or `trustgraph2`. An existing keyspace keeps its own.");
  public static final Setting<Integer> SHARDS =
      number(
          "schema.shards", 256, 2, 4096, "The shards of each collection in a new sharded layout.");
  public static final Setting<Boolean> SEARCH_INDEX =
      flag(
          "search.index",
          false,
          "Keep a [word index](search.md) in this keyspace. Once it is on, every writer keeps it.");
  public static final Setting<WriteMode> WRITE_MODE =
      choice(
          "write.mode",
          WriteMode.AUTO,
          "Where inserts go: `four_table`, `legacy`, `dual` (both), or `auto`, which is `dual`"
              + " while the keyspace has a legacy table in use and `four_table` otherwise.");
  public static final Setting<Integer> BATCH_SIZE =
      number("batch.size", 30_000, 1, 1_000_000, "The most triples gathered for one write.");
  public static final Setting<Integer> BATCH_BYTES =
      number("batch.bytes", 4 << 20, 1, 1 << 30, "The most bytes of cells gathered for one write.");
  public static final Setting<Integer> MAX_IN_FLIGHT =
      number(
          "max.in.flight.requests",
          64,
          1,
          1024,
          "The most requests, reads and writes together, that one task or graph has open. Others queue.");
  public static final Setting<Boolean> USE_LEGACY =
      flag(
          "cassandra.use.legacy",
          Boolean.parseBoolean(System.getenv().getOrDefault("CASSANDRA_USE_LEGACY", "").strip()),
          "Read the legacy table, whatever the phase. `CASSANDRA_USE_LEGACY=true` sets it too.");
  public static final Setting<Integer> SLOW_QUERY_MS =
      number("slow.query.ms", 500, 0, 3_600_000, "A lookup that takes this long is logged.");
  public static final Setting<Integer> FALLBACK_PERCENT =
      number(
          "fallback.error.percent",
          20,
          1,
          100,
          "While cut over, reads fall back to the legacy table when this share of the last 50"
              + " lookups failed or passed `fallback.latency.ms`.");
  public static final Setting<Integer> FALLBACK_LATENCY_MS =
      number(
          "fallback.latency.ms",
          1000,
          0,
          3_600_000,
          "A four-table lookup that takes this long counts towards a fallback.");
  public static final Setting<Integer> FALLBACK_RETRY_MS =
      number(
          "fallback.retry.ms",
          30_000,
          1,
          86_400_000,
          "How long a fallback lasts before the four tables are tried again.");

  /** The most triples in one page of a lookup. */
  public static final int MAX_PAGE = 10_000;

  /** The most matches of one search. */
  public static final int MAX_MATCHES = 1000;

  /** What a program that writes needs. */
  public static final List<Setting<?>> FOR_WRITERS =
      List.of(
          CONTACT_POINTS,
          KEYSPACE,
          DATACENTER,
          CONSISTENCY,
          USERNAME,
          PASSWORD,
          SSL,
          TRUSTSTORE,
          TRUSTSTORE_PASSWORD,
          KEYSTORE,
          KEYSTORE_PASSWORD,
          HOSTNAME_VALIDATION,
          CREATE_SCHEMA,
          REPLICATION,
          LAYOUT,
          SHARDS,
          SEARCH_INDEX,
          WRITE_MODE,
          BATCH_SIZE,
          BATCH_BYTES,
          MAX_IN_FLIGHT);

  /** What only a program that reads needs. */
  public static final List<Setting<?>> FOR_READERS =
      List.of(USE_LEGACY, SLOW_QUERY_MS, FALLBACK_PERCENT, FALLBACK_LATENCY_MS, FALLBACK_RETRY_MS);

  public static final List<Setting<?>> ALL =
      Stream.concat(FOR_WRITERS.stream(), FOR_READERS.stream()).toList();

  private StoreSettings() {}

  public static Setting<String> text(String name, String doc) {
    return new Setting<>(name, "", Function.identity(), doc);
  }

  public static Setting<Boolean> flag(String name, boolean fallback, String doc) {
    return new Setting<>(name, Boolean.toString(fallback), Parsers::bool, doc);
  }

  public static <E extends Enum<E>> Setting<E> choice(String name, E fallback, String doc) {
    String text = fallback.name().toLowerCase(Locale.ROOT);
    return new Setting<>(name, text, Parsers.oneOf(fallback.getDeclaringClass()), doc);
  }

  public static Setting<Integer> number(
      String name, int fallback, int least, int most, String doc) {
    return new Setting<>(name, Integer.toString(fallback), Parsers.integer(least, most), doc);
  }
}
