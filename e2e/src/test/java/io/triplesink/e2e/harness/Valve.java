package io.triplesink.e2e.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Stands before a local server, and drops every connection while it is shut, as a server that is
 * down does.
 */
public final class Valve implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Callable<Boolean> isShut;
  private final int port;

  public Valve(String address, Callable<Boolean> isShut) throws IOException {
    this.port = Integer.parseInt(address.substring(address.indexOf(':') + 1));
    this.isShut = isShut;
    threads.submit(this::accept);
  }

  public String address() {
    return "127.0.0.1:" + listener.getLocalPort();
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
      threads.submit(() -> pass(client, server));
      threads.submit(() -> pass(server, client));
    }
  }

  private Void pass(Socket from, Socket to) throws Exception {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] bytes = new byte[1 << 14];
      for (int n = from.getInputStream().read(bytes);
          n > 0;
          n = from.getInputStream().read(bytes)) {
        if (isShut.call()) {
          break;
        }
        to.getOutputStream().write(bytes, 0, n);
      }
    }
    return null;
  }
}
