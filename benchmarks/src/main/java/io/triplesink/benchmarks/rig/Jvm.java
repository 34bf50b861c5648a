package io.triplesink.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import io.triplesink.devstack.Server;
import io.triplesink.graph.failure.Futures;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** A running JVM on this machine, seen through JMX. */
public final class Jvm implements Client {
  private static final String DIAGNOSTICS = "com.sun.management:type=DiagnosticCommand";

  private final ProcessHandle process;
  private final MBeanServerConnection beans;
  private final HeapLog heap;

  private Jvm(ProcessHandle process, MBeanServerConnection beans, Path folder) {
    this.process = process;
    this.beans = beans;
    this.heap = new HeapLog(folder.resolve("gc.log"));
    diagnose("vmLog", "output=" + heap.file(), "output_options=filecount=0", "what=gc");
  }

  static Jvm current(Path folder) {
    return new Jvm(ProcessHandle.current(), ManagementFactory.getPlatformMBeanServer(), folder);
  }

  static Jvm of(Server server) {
    try {
      return new Jvm(
          server.process(), attach(server.process()), requireNonNull(server.log().getParent()));
    } catch (IOException | AttachNotSupportedException e) {
      throw new IllegalStateException("cannot attach to the server of " + server.log(), e);
    }
  }

  /** Has a JVM collect all its garbage again and again, until it ends. */
  static void collectEvery(Duration interval, ProcessHandle process) {
    try {
      Futures.sleep(interval);
      MemoryMXBean memory =
          ManagementFactory.getPlatformMXBean(attach(process), MemoryMXBean.class);
      while (process.isAlive()) {
        memory.gc();
        Futures.sleep(interval);
      }
    } catch (IOException | AttachNotSupportedException | UndeclaredThrowableException e) {
      Futures.sleep(interval);
      if (process.isAlive()) {
        throw new IllegalStateException("cannot reach the JVM " + process.pid(), e);
      }
    }
  }

  @SuppressWarnings("BanJNDI") // The address is a stub that our own child process hands over.
  private static MBeanServerConnection attach(ProcessHandle process)
      throws IOException, AttachNotSupportedException {
    VirtualMachine attached = VirtualMachine.attach(Long.toString(process.pid()));
    JMXServiceURL address = new JMXServiceURL(attached.startLocalManagementAgent());
    attached.detach();
    return JMXConnectorFactory.connect(address).getMBeanServerConnection();
  }

  @Override
  public Duration cpu() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  @Override
  public Duration compiling() {
    return Duration.ofMillis(
        sum(ManagementFactory.COMPILATION_MXBEAN_NAME, "TotalCompilationTime"));
  }

  @Override
  public HeapLog heap() {
    return heap;
  }

  @Override
  public void record(Path file, Runnable work) {
    diagnose("jfrStart", "name=benchmark", "settings=profile");
    work.run();
    diagnose("jfrStop", "name=benchmark", "filename=" + file);
  }

  /** The sum of an attribute over the beans that match a pattern, of which there may be none. */
  long sum(String pattern, String attribute) {
    try {
      long sum = 0;
      for (ObjectName bean : beans.queryNames(new ObjectName(pattern), null)) {
        sum += read(bean, attribute);
      }
      return sum;
    } catch (IOException | JMException e) {
      throw new IllegalStateException("cannot read " + attribute + " of " + pattern, e);
    }
  }

  /** A bean that has gone since it was listed, as a stopping task's does, counts for nothing. */
  private long read(ObjectName bean, String attribute) throws IOException, JMException {
    try {
      return ((Number) beans.getAttribute(bean, attribute)).longValue();
    } catch (InstanceNotFoundException gone) {
      return 0;
    }
  }

  void invoke(String bean, String operation, Object... arguments) {
    String[] types =
        Stream.of(arguments).map(each -> each.getClass().getName()).toArray(String[]::new);
    try {
      beans.invoke(new ObjectName(bean), operation, arguments, types);
    } catch (IOException | JMException e) {
      throw new IllegalStateException("cannot call " + operation + " on " + bean, e);
    }
  }

  private void diagnose(String command, String... words) {
    invoke(DIAGNOSTICS, command, (Object) words);
  }
}
