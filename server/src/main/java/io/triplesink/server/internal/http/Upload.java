package io.triplesink.server.internal.http;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;

/** Gathers a request's body as it arrives, and holds no thread in between. */
final class Upload implements Runnable {
  private static final int MOST_MIB = 4;

  private final Request request;
  private final IntConsumer onWait;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CompletableFuture<byte[]> whole = new CompletableFuture<>();

  private Upload(Request request, IntConsumer onWait) {
    this.request = request;
    this.onWait = onWait;
  }

  /** Tells {@code onWait} how many bytes it holds whenever it must wait for more. */
  static CompletableFuture<byte[]> read(Request request, IntConsumer onWait) {
    Upload upload = new Upload(request, onWait);
    upload.run();
    return upload.whole;
  }

  @Override
  public void run() {
    while (!whole.isDone()) {
      Content.Chunk chunk = request.read();
      if (chunk == null) {
        onWait.accept(bytes.size());
        request.demand(this);
        return;
      }
      take(chunk);
    }
  }

  private void take(Content.Chunk chunk) {
    bytes.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
    chunk.release();
    if (Content.Chunk.isFailure(chunk)) {
      whole.completeExceptionally(Refusal.badRequest("the body did not arrive whole"));
    } else if (bytes.size() > MOST_MIB << 20) {
      whole.completeExceptionally(
          new Refusal(HttpStatus.PAYLOAD_TOO_LARGE_413, "the body is over " + MOST_MIB + " MiB"));
    } else if (chunk.isLast()) {
      whole.complete(bytes.toByteArray());
    }
  }
}
