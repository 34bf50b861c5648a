package io.triplesink.devstack;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One Cassandra node. Every setting that is not named here or through {@link #set} is stock. */
public final class CassandraNode extends Server {
  private static final String SEED = "127.0.0.1";
  private static final int TOKENS = 16;
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.module",
          "java.base/java.lang.reflect",
          "java.base/java.math",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.loader",
          "java.base/jdk.internal.math",
          "java.base/jdk.internal.misc",
          "java.base/jdk.internal.module",
          "java.base/jdk.internal.ref",
          "java.base/jdk.internal.reflect",
          "java.base/jdk.internal.util.jar",
          "java.base/sun.nio.ch",
          "java.management/com.sun.jmx.remote.security",
          "java.management.rmi/com.sun.jmx.remote.internal.rmi",
          "java.rmi/sun.rmi.registry",
          "java.rmi/sun.rmi.server",
          "java.sql/java.sql",
          "jdk.management/com.sun.management.internal");

  private final Releases releases;
  private final String host;
  private final int port;
  private final Map<String, String> yaml = new LinkedHashMap<>();

  /** A lone node on 127.0.0.1. */
  public CassandraNode(Path folder, Releases releases, int port) {
    this(folder, releases, SEED, port, Ports.free());
  }

  private CassandraNode(Path folder, Releases releases, String host, int port, int storagePort) {
    super("Cassandra", folder);
    this.releases = releases;
    this.host = host;
    this.port = port;
    set("cluster_name", "devstack");
    set("num_tokens", Integer.toString(TOKENS));
    set("partitioner", "org.apache.cassandra.dht.Murmur3Partitioner");
    set("endpoint_snitch", "SimpleSnitch");
    set("commitlog_sync", "periodic");
    set("commitlog_sync_period", "10000ms");
    set("listen_address", host);
    set("rpc_address", host);
    set("storage_port", Integer.toString(storagePort));
    set("native_transport_port", Integer.toString(port));
    set(
        "seed_provider",
        "[{class_name: org.apache.cassandra.locator.SimpleSeedProvider,"
            + " parameters: [{seeds: '%s:%s'}]}]".formatted(SEED, storagePort));
  }

  /** Starts a cluster on 127.0.0.1, 127.0.0.2 and so on: the seed, and then the others together. */
  public static List<CassandraNode> startCluster(Path folder, int size) {
    int port = Ports.free();
    int storagePort = Ports.free();
    List<CassandraNode> nodes = new ArrayList<>();
    for (int i = 1; i <= size; i++) {
      CassandraNode node =
          new CassandraNode(
              folder.resolve("cassandra-" + i),
              Releases.CURRENT,
              "127.0.0." + i,
              port,
              storagePort);
      node.set("initial_token", evenTokens(i, size)).set("auto_bootstrap", "false").launch();
      nodes.add(node);
      nodes.get(0).awaitReady();
    }
    nodes.forEach(Server::awaitReady);
    return nodes;
  }

  /** Gives each node the same share of the ring, which so few random tokens would not. */
  private static String evenTokens(int node, int nodes) {
    long step = Long.divideUnsigned(-1L, (long) TOKENS * nodes);
    return IntStream.range(0, TOKENS)
        .mapToObj(i -> Long.toString(Long.MIN_VALUE + step * (i * nodes + node)))
        .collect(Collectors.joining(",", "'", "'"));
  }

  /** Sets a key of {@code cassandra.yaml}, to a value in YAML, for the next start. */
  public CassandraNode set(String key, String value) {
    yaml.put(key, value);
    return this;
  }

  /** Syncs the commit log before each acknowledgement, so that a kill loses nothing of it. */
  public CassandraNode syncEveryWrite() {
    yaml.remove("commitlog_sync_period");
    return set("commitlog_sync", "batch");
  }

  /**
   * Gives up durability, JMX and short pauses, which make a change of schema dear. Only for a node
   * that is never started again. What a client may send or read stays as it is.
   */
  public CassandraNode disposable() {
    addJvmOptions(
        "-XX:-UseG1GC",
        "-XX:+UseSerialGC",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote",
        "-Dcassandra.test.flush_local_schema_changes=false",
        "-Dcassandra.unsafesystem=true",
        "-Dcassandra.skip_sync=true",
        "-Dorg.apache.cassandra.disable_mbean_registration=true");
    // A slab would take a megabyte for each of hundreds of small tables.
    return set("memtable_allocation_type", "unslabbed_heap_buffers").set("auto_snapshot", "false");
  }

  /** Where CQL clients connect, as {@code host:port}. */
  public String address() {
    return host + ":" + port;
  }

  @Override
  Process spawn() throws IOException {
    Path settings = folder.resolve("cassandra.yaml");
    Files.write(
        settings, yaml.entrySet().stream().map(e -> e.getKey() + ": " + e.getValue()).toList());
    String classpath = Checkout.classpath(releases.cassandra());
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Xms2g",
                "-Xmx2g",
                "-XX:+UseG1GC",
                "-Djdk.attach.allowAttachSelf=true",
                "-Dcassandra-foreground=yes",
                "-Dcassandra.config=" + settings.toUri(),
                "-Dcassandra.storagedir=" + Files.createDirectories(folder.resolve("data")),
                "-Dcassandra.triggers_dir=" + folder.resolve("data"),
                "-Dcassandra.ring_delay_ms=1000",
                "-Dcassandra.superuser_setup_delay_ms=0",
                "-Dlogback.configurationFile=" + install("cassandra-logback.xml")));
    if (host.equals(SEED)) {
      // Any other node must wait, or it would tell its first clients that it is alone.
      options.add("-Dcassandra.skip_wait_for_gossip_to_settle=0");
    }
    Pattern.compile(File.pathSeparator)
        .splitAsStream(classpath)
        .filter(jar -> new File(jar).getName().startsWith("jamm-"))
        .forEach(jamm -> options.add("-javaagent:" + jamm));
    OPENED_PACKAGES.forEach(name -> options.add("--add-opens=" + name + "=ALL-UNNAMED"));
    return java(
        Jdk.find(releases.cassandraJdk()),
        classpath,
        options,
        "org.apache.cassandra.service.CassandraDaemon");
  }

  @Override
  boolean isReady() {
    return Ports.isOpen(host, port);
  }
}
