package io.triplesink.server.internal.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.eclipse.jetty.http.HttpStatus;

/** A whole response. Nothing is sent until all is written, so a failure never passes for a 200. */
public record Reply(int status, Map<String, String> headers, ByteBuffer body) {
  private static final int MOST_MIB = 32;
  private static final int SLICE = 64 << 10;
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Reply of(String contentType, IOConsumer<OutputStream> body) {
    Buffer out = new Buffer();
    try {
      body.accept(out);
    } catch (IOException e) {
      // Jackson wraps whatever the stream throws.
      throw e.getCause() instanceof Refusal refusal ? refusal : new UncheckedIOException(e);
    }
    return new Reply(
        HttpStatus.OK_200, Map.of("Content-Type", contentType), ByteBuffer.wrap(out.toByteArray()));
  }

  public static Reply json(Object value) {
    return of("application/json", out -> JSON.writeValue(out, value));
  }

  public static Reply error(int status, String message) {
    Reply json = json(Map.of("error", message));
    return new Reply(status, json.headers(), json.body());
  }

  /** Refuses a body of this many bytes, if that is too many. */
  public static void checkSize(long bytes) {
    if (bytes > MOST_MIB << 20) {
      throw Refusal.overLimit("the reply is over " + MOST_MIB + " MiB: ask for less");
    }
  }

  public Reply withStatus(int other) {
    return new Reply(other, headers, body);
  }

  public Reply with(String header, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(header, value);
    return new Reply(status, all, body);
  }

  /** Each write to a socket copies all that is left of its buffer, outside the heap. */
  ByteBuffer[] slices() {
    return IntStream.iterate(0, at -> at == 0 || at < body.limit(), at -> at + SLICE)
        .mapToObj(at -> body.slice(at, Math.min(SLICE, body.limit() - at)))
        .toArray(ByteBuffer[]::new);
  }

  private static final class Buffer extends ByteArrayOutputStream {
    @Override
    public synchronized void write(int value) {
      checkSize(count + 1L);
      super.write(value);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      checkSize((long) count + length);
      super.write(bytes, offset, length);
    }
  }
}
