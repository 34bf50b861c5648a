package io.triplesink.connector.internal.config;

import io.triplesink.graph.settings.SettingNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds misspelt settings. Other programs' stand beside ours, so only what looks ours is refused.
 */
final class NearMisses {
  /** What Kafka Connect and its other plugins put beside a connector's own settings. */
  private static final Pattern OF_OTHERS =
      Pattern.compile(
          "name|(topics?|tasks|connector|config|errors|transforms|predicates|consumer|producer|admin"
              + "|(key|value|header)\\.converter|schema\\.registry)(\\..*)?");

  /** First words that are too common to mark a name as meant for us. */
  private static final List<String> COMMON_WORDS = List.of("value", "max", "linger", "record");

  private static final SettingNames NAMES = new SettingNames(SinkSettings.ALL);

  private NearMisses() {}

  /** Why a name is refused, if it is. */
  static Optional<String> problemWith(String name) {
    String first = name.strip().toLowerCase(Locale.ROOT).split("[._-]", -1)[0];
    boolean hasOurFirstWord =
        !COMMON_WORDS.contains(first)
            && SinkSettings.ALL.stream().anyMatch(ours -> ours.name().startsWith(first + "."));
    return !OF_OTHERS.matcher(name).matches() && (hasOurFirstWord || NAMES.meant(name).isPresent())
        ? NAMES.unknown(name)
        : Optional.empty();
  }
}
