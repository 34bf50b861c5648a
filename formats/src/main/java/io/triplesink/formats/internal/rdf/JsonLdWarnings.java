package io.triplesink.formats.internal.rdf;

import com.apicatalog.jsonld.JsonLdError;
import java.text.MessageFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableRunnable;

/** Takes the JSON-LD library's warnings, which it only logs, for the thread that caused them. */
final class JsonLdWarnings {
  private static final ThreadLocal<Consumer<String>> LISTENER = new ThreadLocal<>();

  /** Held, or they would be collected with their filters. */
  private static final List<Logger> LOGGERS =
      Stream.of(
              "context.ActiveContextBuilder",
              "context.TermDefinitionBuilder",
              "deseralization.JsonLdToRdf",
              "expansion.ObjectExpansion1314",
              "expansion.UriExpansion")
          .map(name -> Logger.getLogger("com.apicatalog.jsonld." + name))
          .toList();

  static {
    for (Logger logger : LOGGERS) {
      // Loggers belong to the JVM, where another plugin may have the library too.
      Filter earlier = logger.getFilter();
      logger.setFilter(record -> !take(record) && (earlier == null || earlier.isLoggable(record)));
      logger.setLevel(Level.WARNING);
    }
  }

  private JsonLdWarnings() {}

  static void during(FailableRunnable<JsonLdError> work, Consumer<String> listener)
      throws JsonLdError {
    LISTENER.set(listener);
    try {
      work.run();
    } finally {
      LISTENER.remove();
    }
  }

  private static boolean take(LogRecord record) {
    Consumer<String> listener = LISTENER.get();
    String pattern = record.getMessage();
    // A language tag is judged with the triple that has it.
    if (listener != null && !pattern.matches("Language tag .* well formed\\.")) {
      listener.accept(
          MessageFormat.format(
              pattern.startsWith("An undefined term")
                  ? "the field \"{0}\" is left out, since @context maps it to no IRI"
                  : "left out of the JSON-LD: " + pattern,
              record.getParameters()));
    }
    return listener != null;
  }
}
