package io.triplesink.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triplesink.graph.text.Printable;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints lines in UTF-8, with control characters escaped, and asks questions. */
public final class Terminal {
  /** The width of the terminal on standard error, or 0 if that is no terminal. */
  static final int COLUMNS = Integer.getInteger("triplesink.columns", 0);

  /** Not a PrintStream, which would hide a full disk. */
  private static Writer results = Writer.nullWriter();

  private Terminal() {}

  /** Sends all that a command prints from now on, its log and its help too, to these streams. */
  public static void attach(OutputStream out, OutputStream err) {
    results = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
  }

  /** Prints one line of a result. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static void print(String format, @Nullable Object... values) {
    printAll(Stream.of(String.format(Locale.ROOT, format, values)));
  }

  /** Prints any number of lines of a result, and stops quietly if the reader has had enough. */
  public static void printAll(Stream<String> lines) {
    printEscaped(lines.map(Printable::of));
  }

  /** The same, for lines that the caller has made safe. */
  public static void printEscaped(Stream<String> lines) {
    try {
      try {
        for (Iterator<String> rest = lines.iterator(); rest.hasNext(); ) {
          results.append(rest.next()).append('\n');
        }
      } finally {
        results.flush();
      }
    } catch (IOException e) {
      if (!"Broken pipe".equals(e.getMessage())) {
        throw new Failure("cannot write the output: " + e.getMessage(), e);
      }
    }
  }

  /** Prints one line that is not a result, over any progress bar. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static void say(String format, @Nullable Object... values) {
    String clear = COLUMNS > 0 ? "\r\033[K" : "";
    System.err.println(clear + Printable.of(String.format(Locale.ROOT, format, values)));
  }

  /** Asks, and ends the command unless the answer is yes. */
  public static void confirm(String question) {
    System.err.print(Printable.of(question) + " [y/N] ");
    String answer;
    try {
      answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    } catch (IOException e) {
      throw Failure.reading("standard input", e);
    }
    if (answer == null) {
      System.err.println();
      throw new Failure(
          "no answer, so nothing was changed. To go ahead without being asked, add --yes");
    }
    if (!answer.strip().matches("(?i)y|yes")) {
      throw new Failure("nothing was changed");
    }
  }
}
