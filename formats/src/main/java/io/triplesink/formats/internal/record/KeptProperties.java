package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.Destination;
import io.triplesink.formats.record.Limits;
import io.triplesink.graph.model.ClaimProperties;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the properties of one record's claims, and notes those that their keyspace would drop.
 */
final class KeptProperties {
  private final Predicate<String> wanted;
  private final Destination destination;
  private final Map<@Nullable String, Boolean> keeps = new HashMap<>(2);
  private final Set<String> leftOut = new LinkedHashSet<>();

  KeptProperties(Predicate<String> wanted, Destination destination) {
    this.wanted = wanted;
    this.destination = destination;
  }

  ClaimProperties of(Extras extras, @Nullable String tenant) {
    if (extras.values().isEmpty()) {
      return ClaimProperties.NONE;
    }
    Map<String, Object> values = new HashMap<>();
    extras
        .values()
        .forEach(
            (name, value) -> {
              if (!wanted.test(name)) {
                return;
              }
              if (keeps.computeIfAbsent(tenant, destination::keepsProperties)) {
                values.put(name, value.get());
              } else if (leftOut.size() < Limits.PROBLEMS) {
                leftOut.add(name);
              }
            });
    try {
      return ClaimProperties.of(values);
    } catch (IllegalArgumentException e) {
      throw new Fault(
          "cannot be stored: "
              + e.getMessage()
              + ". Name the ones to keep with fields.properties, or with --field");
    }
  }

  boolean wants(String name) {
    return wanted.test(name);
  }

  List<String> leftOut() {
    return List.copyOf(leftOut);
  }
}
