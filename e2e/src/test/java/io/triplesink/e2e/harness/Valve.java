package io.triplesink.e2e.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Stands before a local server, and lets only so many of its bytes through until it is opened. */
public final class Valve implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong left;
  private final int port;

  public Valve(String address, long bytes) throws IOException {
    this.port = Integer.parseInt(address.substring(address.indexOf(':') + 1));
    this.left = new AtomicLong(bytes);
    threads.submit(this::accept);
  }

  public String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  /** Whether it now drops every connection, as a server that is down does. */
  public boolean isShut() {
    return left.get() <= 0;
  }

  public void open() {
    left.set(Long.MAX_VALUE);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
      threads.submit(() -> pass(client, server, 0));
      threads.submit(() -> pass(server, client, 1));
    }
  }

  private Void pass(Socket from, Socket to, int cost) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] bytes = new byte[1 << 14];
      for (int n = from.getInputStream().read(bytes);
          n > 0;
          n = from.getInputStream().read(bytes)) {
        if (left.addAndGet((long) -cost * n) <= 0) {
          break;
        }
        to.getOutputStream().write(bytes, 0, n);
      }
    }
    return null;
  }
}
