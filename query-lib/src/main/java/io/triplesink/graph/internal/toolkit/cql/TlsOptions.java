package io.triplesink.graph.internal.toolkit.cql;

import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.settings.Setting;
import io.triplesink.graph.settings.Settings;
import io.triplesink.graph.settings.StoreSettings;
import io.triplesink.graph.text.Printable;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The {@code cassandra.ssl.*} settings as options for the driver's own TLS. */
final class TlsOptions {
  private TlsOptions() {}

  static Map<String, String> from(Settings settings) {
    check(settings, StoreSettings.TRUSTSTORE, StoreSettings.TRUSTSTORE_PASSWORD);
    check(settings, StoreSettings.KEYSTORE, StoreSettings.KEYSTORE_PASSWORD);
    Map<String, String> options = new HashMap<>();
    options.put("truststore-path", settings.get(StoreSettings.TRUSTSTORE));
    options.put("keystore-path", settings.get(StoreSettings.KEYSTORE));
    if (options.values().stream().allMatch(String::isEmpty) && !settings.get(StoreSettings.SSL)) {
      return Map.of();
    }
    options.put("truststore-password", settings.get(StoreSettings.TRUSTSTORE_PASSWORD));
    options.put("keystore-password", settings.get(StoreSettings.KEYSTORE_PASSWORD));
    options.put("hostname-validation", settings.get(StoreSettings.HOSTNAME_VALIDATION).toString());
    options.put("class", "DefaultSslEngineFactory");
    options.values().removeIf(String::isEmpty);
    return options;
  }

  /** The driver would take a useless file, and report only that a handshake failed. */
  private static void check(Settings settings, Setting<String> path, Setting<String> password) {
    String file = settings.get(path);
    if (file.isEmpty()) {
      return;
    }
    char[] secret = settings.get(password).toCharArray();
    boolean needsKey = path.equals(StoreSettings.KEYSTORE);
    try {
      KeyStore store = KeyStore.getInstance(new File(file), secret.length == 0 ? null : secret);
      for (String alias : Collections.list(store.aliases())) {
        if (!needsKey || store.getKey(alias, secret) != null) {
          return;
        }
      }
    } catch (UnrecoverableKeyException e) {
      throw new GraphException(password.name() + " does not open the keystore's key", e, false);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      String named = path.name() + " " + Printable.quoted(file);
      throw new GraphException(named + " cannot be read: " + e.getMessage(), e, false);
    }
    throw new GraphException(
        path.name()
            + (needsKey
                ? " holds no private key"
                : " shows no certificate. A PKCS12 file needs " + password.name() + "."));
  }
}
