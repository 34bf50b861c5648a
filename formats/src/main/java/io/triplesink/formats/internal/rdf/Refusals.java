package io.triplesink.formats.internal.rdf;

import io.triplesink.formats.record.BadRecordException;
import java.util.function.Consumer;
import org.apache.jena.riot.system.ErrorHandler;

/**
 * Ends a parse at its first error.
 *
 * @param columns whether the parser's columns are those of the user's text
 */
record Refusals(Consumer<String> warnings, boolean columns) implements ErrorHandler {
  // Jena's other warnings are of terms that it keeps as written, for StrictProfile to judge.
  @Override
  public void warning(String message, long line, long column) {
    if (message.endsWith(" - ignored") || message.contains(". Treated as ")) {
      warnings.accept(message);
    }
  }

  @Override
  public void error(String message, long line, long column) {
    throw BadRecordException.at(line, columns ? column : 0, message);
  }

  @Override
  public void fatal(String message, long line, long column) {
    error(message, line, column);
  }
}
