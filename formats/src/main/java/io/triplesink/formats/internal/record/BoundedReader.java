package io.triplesink.formats.internal.record;

import io.triplesink.formats.record.BadRecordException;
import io.triplesink.formats.record.Limits;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** Stops a parser that gathers more than a record's worth of text for one term or row. */
public final class BoundedReader extends ProxyReader {
  /** A parser's buffer holds some of what follows the term, so a term at the limit passes. */
  private static final int READ_AHEAD = 256 << 10;

  private long line = 1;
  private long chars;

  public BoundedReader(Reader text) {
    super(text);
  }

  /** Refuses the term or row after this line if so much was read for it. */
  public static void check(long read, long line) {
    if (read > Limits.RECORD_BYTES + READ_AHEAD) {
      throw BadRecordException.at(line, 0, Limits.TOO_LONG);
    }
  }

  /** Notes that the parser holds nothing from before this line. */
  public void restart(long line) {
    this.line = line;
    chars = 0;
  }

  @Override
  protected void afterRead(int count) {
    chars += Math.max(count, 0);
    check(chars, line);
  }

  @Override
  public void close() {}
}
