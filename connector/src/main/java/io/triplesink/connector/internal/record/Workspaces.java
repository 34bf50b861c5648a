package io.triplesink.connector.internal.record;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.graph.text.Printable;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Names a workspace's keyspace as TrustGraph does. Several can have one name, so a keyspace records
 * the first that asks for it, and is refused to the others.
 */
final class Workspaces {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_]");

  /** A keyspace's owner never changes. */
  private final Map<String, String> owners = new ConcurrentHashMap<>();

  static String keyspaceOf(String workspace) {
    String name = UNSAFE.matcher(workspace).replaceAll("_").toLowerCase(Locale.ROOT);
    return name.isEmpty() || Character.isLetter(name.charAt(0)) ? name : "r_" + name;
  }

  /** Throws if another workspace has this one's keyspace, or asks if that is not yet known. */
  void check(String workspace, String keyspace, LayoutQuestions questions) {
    String owner = owners.get(keyspace);
    if (owner == null) {
      questions.askOwner(keyspace, store -> owners.put(keyspace, store.claimFor(workspace)));
    } else if (!owner.equals(workspace)) {
      throw new BadRecordException(
          "workspace %s would share keyspace %s with workspace %s: rename it, or give it a keyspace in tenant.keyspaces"
              .formatted(Printable.quoted(workspace), keyspace, Printable.quoted(owner)));
    }
  }
}
