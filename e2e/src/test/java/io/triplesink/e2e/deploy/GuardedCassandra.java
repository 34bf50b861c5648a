package io.triplesink.e2e.deploy;

import static org.awaitility.Awaitility.await;

import io.triplesink.devstack.CassandraNode;
import io.triplesink.devstack.Ports;
import io.triplesink.devstack.Releases;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.testing.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A node that requires a login, permissions, TLS and a client certificate. */
final class GuardedCassandra implements AutoCloseable {
  /** How every secret here begins, so that one search finds any that has leaked. */
  static final String SECRET = "hush-";

  /** It has what properties files and shells treat specially. */
  private static final String PASSWORD = SECRET + "pass $word #é";

  final Identity server;
  final Identity client;
  final Database admin;
  private final CassandraNode node;

  GuardedCassandra() throws Exception {
    Path folder = Files.createDirectories(Database.folder("guarded").toAbsolutePath());
    server = Identity.create(folder, "server");
    client = Identity.create(folder, "client");
    node =
        new CassandraNode(folder, Releases.CURRENT, Ports.free())
            .disposable()
            .set("authenticator", "PasswordAuthenticator")
            .set("authorizer", "CassandraAuthorizer")
            .set("permissions_validity", "0ms")
            .set(
                "client_encryption_options",
                ("{enabled: true, optional: false, require_client_auth: true, keystore: '%s',"
                        + " keystore_password: %s, truststore: '%s', truststore_password: %s}")
                    .formatted(
                        server.keystore(),
                        Identity.KEYSTORE_PASSWORD,
                        client.truststore(),
                        Identity.TRUSTSTORE_PASSWORD));
    node.addJvmOptions("-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4");
    node.start();
    Map<String, String> superuser = settings("cassandra");
    superuser.put("cassandra.password", "cassandra");
    // The node takes clients a moment before it has made this role.
    admin =
        await()
            .atMost(Duration.ofMinutes(1))
            .ignoreException(GraphException.class)
            .until(() -> new Database(node.address(), superuser), Objects::nonNull);
  }

  /** All that a role needs to connect, in a map that the caller may change. */
  Map<String, String> settings(String role) {
    return new HashMap<>(
        Map.of(
            "cassandra.contact.points",
            node.address(),
            "cassandra.username",
            role,
            "cassandra.password",
            PASSWORD,
            "cassandra.ssl.truststore.path",
            server.truststore().toString(),
            "cassandra.ssl.truststore.password",
            Identity.TRUSTSTORE_PASSWORD,
            "cassandra.ssl.keystore.path",
            client.keystore().toString(),
            "cassandra.ssl.keystore.password",
            Identity.KEYSTORE_PASSWORD));
  }

  void createRole(String role) {
    admin.run("CREATE ROLE " + role + " WITH LOGIN = true AND PASSWORD = '" + PASSWORD + "'");
  }

  /** Does as the manual says, with the one replica that a lone node can hold. */
  void provision() throws IOException {
    for (String statement : Manual.schema()) {
      admin.run(statement.replace("'replication_factor': 3", "'replication_factor': 1"));
    }
    createRole("writer");
    createRole("reader");
    Manual.statements(Manual.block("guides/operations.md", "sql")).forEach(admin::run);
  }

  @Override
  public void close() {
    admin.close();
    node.close();
  }
}
