package io.triplesink.graph.internal.claim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Texts as UTF-8, side by side in a few arrays. Each is known by a <em>handle</em>: its array, its
 * offset and its length in one number. So a write that waits for Cassandra leaves the garbage
 * collector almost nothing to copy. One thread adds to it, and after that any may read it.
 */
public final class PackedTexts {
  /** The handle of the empty text. */
  public static final long EMPTY = 0;

  private static final int LENGTH_BITS = 26;
  private static final int OFFSET_BITS = 16;
  private static final int FIRST_BLOCK = 1 << 9;
  private static final int LARGEST_BLOCK = 1 << OFFSET_BITS;

  /** A text of this length has an array to itself. */
  private static final int LARGE = 1 << 12;

  private static final int RECENT = 256;

  /** The last place is for a large text, of which only one is held on to. */
  private final @Nullable String[] recent = new String[RECENT + 1];

  private final long[] recentHandles = new long[RECENT + 1];
  private byte[][] blocks = {new byte[FIRST_BLOCK]};
  private int blockCount = 1;
  private int open;
  private int used;

  /** For a small cache of recent texts. Cells share their starts, so it reads only the end. */
  public static int roughHash(String text) {
    int hash = text.length();
    for (int i = Math.max(0, text.length() - 8); i < text.length(); i++) {
      hash = 31 * hash + text.charAt(i);
    }
    return hash;
  }

  public static int length(long handle) {
    return (int) handle & ((1 << LENGTH_BITS) - 1);
  }

  /**
   * A text that came lately is not kept again. It must have passed {@code Keys}, since a lone
   * surrogate would become "?".
   */
  public long add(String text) {
    int place = text.length() < LARGE ? roughHash(text) & (RECENT - 1) : RECENT;
    if (!text.equals(recent[place])) {
      recent[place] = text;
      recentHandles[place] = add(text.getBytes(UTF_8));
    }
    return recentHandles[place];
  }

  /** Keeps a value that is not text. */
  public long add(byte[] bytes) {
    if (bytes.length == 0) {
      return EMPTY;
    }
    if (bytes.length >= LARGE) {
      return handle(addBlock(bytes), 0, bytes.length);
    }
    if (used + bytes.length > blocks[open].length) {
      open = addBlock(new byte[Math.min(LARGEST_BLOCK, 2 * (used + bytes.length))]);
      used = 0;
    }
    System.arraycopy(bytes, 0, blocks[open], used, bytes.length);
    used += bytes.length;
    return handle(open, used - bytes.length, bytes.length);
  }

  public ByteBuffer bytes(long handle) {
    return ByteBuffer.wrap(block(handle), offset(handle), length(handle));
  }

  public void copy(long handle, ByteBuffer out) {
    out.put(block(handle), offset(handle), length(handle));
  }

  /** This is Cassandra's order of text. */
  public int compare(long a, long b) {
    return a == b
        ? 0
        : Arrays.compareUnsigned(
            block(a), offset(a), offset(a) + length(a), block(b), offset(b), offset(b) + length(b));
  }

  String text(long handle) {
    return new String(block(handle), offset(handle), length(handle), UTF_8);
  }

  /** Gives texts back, on one thread, and those that it gave lately as the same strings. */
  LongFunction<String> reader() {
    long[] handles = new long[RECENT];
    String[] texts = new String[RECENT];
    Arrays.fill(texts, "");
    return handle -> {
      int place = (int) (handle >>> LENGTH_BITS) & (RECENT - 1);
      if (handle != EMPTY && handles[place] != handle) {
        handles[place] = handle;
        texts[place] = text(handle);
      }
      return handle == EMPTY ? "" : texts[place];
    };
  }

  private int addBlock(byte[] block) {
    if (blockCount == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * blockCount);
    }
    blocks[blockCount] = block;
    return blockCount++;
  }

  private static long handle(long block, int offset, int length) {
    return (((block << OFFSET_BITS) | offset) << LENGTH_BITS) | length;
  }

  private byte[] block(long handle) {
    return blocks[(int) (handle >>> (OFFSET_BITS + LENGTH_BITS))];
  }

  private static int offset(long handle) {
    return (int) (handle >>> LENGTH_BITS) & (LARGEST_BLOCK - 1);
  }
}
